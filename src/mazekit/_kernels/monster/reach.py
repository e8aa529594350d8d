"""Where the player of a treasure maze can go."""

from mazekit._kernels.buffers import Ints
from mazekit._kernels.monster.ground import FRINGE, SAFE, SMELLY

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil


def spread_smell(tiles: bytes, monster: int, offsets: Ints, ground: bytearray) -> None:
    """Make the ground smell beside every tile that is a `monster`."""
    with nogil:
        for cell in range(len(tiles)):
            if tiles[cell] == monster:
                for direction in range(4):
                    if ground[cell + offsets[direction]] == SAFE:
                        ground[cell + offsets[direction]] = SMELLY


def reach(ground: bytearray, offsets: Ints, start: int, bag: Ints, came_by: bytearray) -> int:
    """Run a whatever-first search, with a queue as its bag, and count the cells that it enters.

    Afterwards `bag` lists those cells, parents first, and `came_by` holds the search's tree as
    a trail. The start, the root, has no mark.
    """
    with nogil:
        ground[start] += 1
        bag[0] = start
        taken, entered = 0, 1
        while taken < entered:
            cell = bag[taken]
            taken += 1
            if ground[cell] == FRINGE:
                continue
            for direction in range(4):
                neighbour = cell + offsets[direction]
                if ground[neighbour] & 1:
                    ground[neighbour] += 1
                    came_by[neighbour] = direction + 1
                    bag[entered] = neighbour
                    entered += 1
    return entered


def total_worth(cells: Ints, worth: bytes) -> int:
    """Add up the treasure on `cells`."""
    with nogil:
        total = 0
        for place in range(len(cells)):
            total += worth[cells[place]]
    return total
