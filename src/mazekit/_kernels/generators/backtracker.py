"""Carving a perfect maze by randomised depth-first search."""

from mazekit._kernels.buffers import Ints
from mazekit._kernels.generators.lattice import UNCARVED
from mazekit._kernels.splitmix64 import SplitMix64
from mazekit.grid import FLOOR

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil


def backtrack(tiles: bytearray, offsets: Ints, first: int, stack: Ints, rng: SplitMix64) -> None:
    """Tunnel on to a random uncarved room while there is one, and back up when there is none."""
    with nogil:
        tiles[first] = FLOOR
        stack[0] = first
        depth = 1
        while depth:
            room = stack[depth - 1]
            ways, count = 0, 0  # the directions of uncarved rooms, two bits each
            for direction in range(4):
                is_uncarved = tiles[room + 2 * offsets[direction]] == UNCARVED
                ways |= direction * is_uncarved << 2 * count
                count += is_uncarved
            if count:
                step = offsets[ways >> 2 * rng.below(count) & 3]
                tiles[room + step] = tiles[room + 2 * step] = FLOOR
                stack[depth] = room + 2 * step
                depth += 1
            else:
                depth -= 1
