"""Carving a perfect maze by loop-erased random walks, after Wilson. Every maze is as likely."""

from mazekit._kernels.buffers import Ints
from mazekit._kernels.generators.lattice import UNCARVED
from mazekit._kernels.splitmix64 import SplitMix64
from mazekit.grid import FLOOR

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil


def walk_in(tiles: bytearray, offsets: Ints, left_by: bytearray, rng: SplitMix64) -> None:
    """Walk at random from each uncarved room to a carved one, and carve the walk less its loops."""
    with nogil:
        for first in range(len(tiles)):
            room = first
            while tiles[room] == UNCARVED:
                direction = rng.bits() & 3
                if tiles[room + offsets[direction]]:  # a door, not the border
                    left_by[room] = direction  # keeping only the last way out erases the loops
                    room += 2 * offsets[direction]
            room = first
            while tiles[room] == UNCARVED:
                step = offsets[left_by[room]]
                tiles[room] = tiles[room + step] = FLOOR
                room += 2 * step
