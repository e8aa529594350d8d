"""The values of a field with diagonals, costs, starting values or a limit, by a bucket search."""

from bisect import bisect_left
from collections.abc import Sequence
from math import inf
from typing import Any

from mazekit._kernels.buffers import Bytes, Floats, Ints, dense, floats, ints, sparse, zeros
from mazekit._kernels.search.buckets import BucketSearch
from mazekit._kernels.search.fields import gather, move_marks, pack, to_ints
from mazekit.field import NO_VALUE, Sparse
from mazekit.search.terrain import Terrain
from mazekit.search.workspace import Workspace, borrow

_CELLS_BETWEEN_INTERRUPTS = 1 << 19
_WIDEST_SPREAD = 30  # of the costs that suit one width: twice the dearest still fits the buckets
_SPARSE_SHARE = 1 / 64  # of the cells; a table of more is slower to make than the whole field
_NOTHING: Any = ints(())


class DijkstraMap:
    """One search, `outward` or `inward`, which gives the values for a field."""

    def __init__(self, terrain: Terrain, limit: float) -> None:
        self._terrain, self._limit = terrain, limit
        self._is_inward = False
        self.no_value: float = NO_VALUE
        self.toward: Bytes = bytearray()  # after `inward`, as `_kernels.search.flow` takes it

    def outward(self, starts: Ints) -> memoryview | Sparse:
        """Measure the cost from the nearest start."""
        return self._measure(starts, floats(len(starts)))

    def inward(self, goals: Ints, values: "Floats | None") -> memoryview | Sparse:
        """Measure the cost to the nearest goal, with its starting value if there are `values`."""
        self._is_inward = True
        if values is None:
            return self._measure(goals, floats(len(goals)))
        self.no_value = inf  # since -1 may be a value
        return self._measure(goals, values)

    def _measure(self, sources: Ints, values: Floats) -> memoryview | Sparse:
        grid, space = self._terrain.grid, borrow(len(self._terrain.grid.tiles))
        if self._limit == inf:
            self.toward, distance = dense(len(grid.tiles)), floats(len(grid.tiles))
            search = BucketSearch(self.toward, distance, space.more_cells, _NOTHING)
            self._run(search, sources, values)
            pack(self.toward, distance, grid.rows, grid.cols, self.no_value)
            result: memoryview[Any] | Sparse = distance[: grid.rows * grid.cols]
        else:
            search = BucketSearch(space.came_by, space.distance, space.more_cells, space.cells)
            self._run(search, sources, values)
            result = self._take_reached(space, search.count)
        space.give_back()
        return result

    def _run(self, search: BucketSearch, sources: Ints, values: Floats) -> None:
        terrain, grid = self._terrain, self._terrain.grid
        search.set_steps(grid.tiles, terrain.offsets, terrain.diagonal_cost, terrain.cuts_corners)
        search.set_costs(terrain.costs, self._is_inward, self._limit)
        if self._limit == inf:
            for first in range(0, len(grid.tiles), _CELLS_BETWEEN_INTERRUPTS):
                search.reset(first, min(first + _CELLS_BETWEEN_INTERRUPTS, len(grid.tiles)))
        search.start(sources, values, _bucket_width(terrain.cost_sample))
        while not search.advance(_CELLS_BETWEEN_INTERRUPTS):
            pass

    def _take_reached(self, space: Workspace, count: int) -> memoryview | Sparse:
        """Copy the result out of `space` and leave that clear, touching only the cells reached."""
        grid, cells = self._terrain.grid, space.cells[:count]
        positions, size = zeros(count), grid.rows * grid.cols
        values: Any = floats(count)
        gather(cells, space.distance, grid.cols, positions, values)
        if self._is_inward:
            self.toward = sparse(len(grid.tiles))
        move_marks(cells, space.came_by, self.toward)
        if self._terrain.is_plain and self.no_value == NO_VALUE:
            whole = zeros(count)
            to_ints(values, whole)
            values = whole
        reached = Sparse(positions, values)
        return reached if count <= _SPARSE_SHARE * size else reached.to_dense(size, self.no_value)


def _bucket_width(sample: Sequence[float]) -> float:
    """Choose the cost that, as a width, keeps the most steps out of the heap."""
    if not sample:
        return 1.0
    costs = sorted(sample)
    if costs[-1] < costs[0] * _WIDEST_SPREAD:  # as is usual, the cheapest suits them all
        return costs[0]
    suited = [bisect_left(costs, cost * _WIDEST_SPREAD) - rank for rank, cost in enumerate(costs)]
    return costs[suited.index(max(suited))]
