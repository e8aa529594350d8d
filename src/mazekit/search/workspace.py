"""Scratch memory that one search at a time borrows, so that a short search need not clear much."""

from collections import deque
from functools import cached_property

from mazekit._kernels.buffers import Floats, Ints, sparse, sparse_zeros
from mazekit._kernels.heap import Heap
from mazekit._kernels.trail import retrace, wipe

_LARGEST_KEPT = 2**24 + 2**16  # 4096x4096 with its ring; a larger one goes back to the system
_spares: deque["Workspace"] = deque(maxlen=8)  # whose pop and append are safe among threads


class Workspace:
    """A blank trail, `came_by`, and lists of cells that may hold anything."""

    def __init__(self, size: int) -> None:
        self.came_by = sparse(size)
        # A* may list every pair of neighbours, and there are up to two for each cell.
        self.cells, self.more_cells = sparse_zeros(2 * size), sparse_zeros(2 * size)

    @cached_property
    def spent(self) -> Floats:
        return sparse(8 * len(self.came_by)).cast("d")

    @cached_property
    def _keys(self) -> Floats:
        return sparse(8 * len(self.came_by)).cast("d")

    def heap(self) -> Heap:
        return Heap(self.cells, self._keys, self.more_cells)

    def finish(self, offsets: Ints, start: int, goal: int) -> bytes | None:
        """Read off the steps to `goal` if the trail reaches it, and give the workspace back."""
        steps = None
        if self.came_by[goal]:
            room = self.cells.cast("B")[: len(self.came_by)]
            steps = bytes(room[retrace(self.came_by, offsets, start, goal, room) :])
        if len(self.came_by) <= _LARGEST_KEPT:
            wipe(self.came_by, offsets[2], start, self.cells)
            _spares.append(self)
        return steps


def borrow(size: int) -> Workspace:
    """Get a workspace for `size` tiles. One that is never finished is simply dropped."""
    try:
        spare = _spares.pop()
    except IndexError:
        return Workspace(size)
    return spare if len(spare.came_by) >= size else Workspace(size)
