"""A pool of scratch memory, so that a short search in a large maze allocates and clears little."""

from collections import deque
from functools import cached_property

from mazekit._kernels.buffers import Floats, Ints, sparse, sparse_floats, sparse_zeros
from mazekit._kernels.search.astar import AStar
from mazekit._kernels.search.predecessors import Predecessors
from mazekit._kernels.search.priority_queue import PriorityQueue

_LARGEST_KEPT = 2**24 + 2**16  # 4096x4096 with its ring; a larger one goes back to the system
_spares: deque["Workspace"] = deque(maxlen=8)  # a deque's pop and append are thread-safe


class Workspace:
    """A clear predecessor table, `came_by`, and two lists of cells that may hold anything."""

    def __init__(self, size: int) -> None:
        self.came_by = sparse(size)
        # A* may list every pair of neighbours, and there are up to two for each cell.
        self.cells, self.more_cells = sparse_zeros(2 * size), sparse_zeros(2 * size)
        self.predecessors = Predecessors(self.came_by, self.cells)

    @cached_property
    def distance(self) -> Floats:
        return sparse_floats(len(self.came_by))

    @cached_property
    def frontier(self) -> PriorityQueue:
        return PriorityQueue(len(self.came_by))

    @cached_property
    def astar(self) -> AStar:
        return AStar(self.came_by, self.cells, self.more_cells)

    @cached_property
    def step_buffer(self) -> memoryview:
        """Bytes for the steps of a route, once the search is over."""
        return self.cells.cast("B")[: len(self.came_by)]

    def finish(self, offsets: Ints, start: int, goal: int) -> bytes | None:
        """Read off the steps to `goal` if the search reached it, and give the workspace back."""
        steps = self.predecessors.retrace(offsets, start, goal)
        self.predecessors.clear(offsets[2], start)
        self.give_back()
        return steps

    def give_back(self) -> None:
        """Offer the workspace to later searches. Its `came_by` and `frontier` must be clear."""
        if len(self.came_by) <= _LARGEST_KEPT:
            _spares.append(self)


def borrow(size: int) -> Workspace:
    """Get a workspace for `size` tiles. One that is never finished is simply dropped."""
    try:
        spare = _spares.pop()
    except IndexError:
        return Workspace(size)
    return spare if len(spare.came_by) >= size else Workspace(size)
