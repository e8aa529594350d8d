"""Carving a perfect maze by growing it outwards, after Prim."""

from mazekit._kernels.buffers import Ints
from mazekit._kernels.generators.lattice import UNCARVED, WAITING
from mazekit._kernels.splitmix64 import SplitMix64
from mazekit.grid import FLOOR

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil


def grow(tiles: bytearray, offsets: Ints, first: int, frontier: Ints, rng: SplitMix64) -> None:
    """Take a random room from beside the maze, and join it to a random carved neighbour."""
    with nogil:
        frontier[0] = first
        waiting = 1
        while waiting:
            place = rng.below(waiting)
            room = frontier[place]
            waiting -= 1
            frontier[place] = frontier[waiting]
            ways, count = 0, 0  # the directions of carved rooms, two bits each
            for direction in range(4):
                neighbour = room + 2 * offsets[direction]
                if tiles[neighbour] == FLOOR:
                    ways |= direction << 2 * count
                    count += 1
                elif tiles[neighbour] == UNCARVED:
                    tiles[neighbour] = WAITING
                    frontier[waiting] = neighbour
                    waiting += 1
            tiles[room] = FLOOR
            if count:
                tiles[room + offsets[ways >> 2 * rng.below(count) & 3]] = FLOOR
