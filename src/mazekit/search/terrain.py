"""Which steps there are, and what they cost."""

import reprlib
from array import array
from collections.abc import Iterable
from typing import Any

from mazekit._kernels.buffers import Floats, Tiles, floats, ints, sparse
from mazekit._kernels.search.astar import astar
from mazekit._kernels.search.bfs import breadth_first
from mazekit._kernels.search.costs import CostCopier, cost_of
from mazekit._kernels.search.dijkstra import WeightedSearch
from mazekit.errors import MazeError
from mazekit.grid import Cell, Grid
from mazekit.search.workspace import Workspace

_ALL_ONE: Floats = memoryview(array("d"))


class Terrain:
    """A grid's steps. It `is_plain` if they are the four that each cost 1."""

    def __init__(self, grid: Grid, diagonal: bool, costs: Any) -> None:
        self.grid = grid
        self.is_plain = not diagonal and costs is None
        north, east, south, west = straight = grid.offsets
        diagonals = (north + east, east + south, south + west, west + north) if diagonal else ()
        self.offsets = ints(straight + diagonals)
        self.costs, self.least_cost = (_ALL_ONE, 1.0) if costs is None else _take_in(grid, costs)

    def search(self, tiles: Tiles, space: Workspace) -> WeightedSearch:
        return WeightedSearch(tiles, self.offsets, self.costs, space.frontier())

    def astar(self, tiles: Tiles, start: int, goal: int, space: Workspace) -> None:
        """Leave a trail in `space` by the A* that suits these steps."""
        if self.is_plain:
            stride = self.grid.stride
            astar(tiles, stride, start, goal, space.came_by, space.cells, space.more_cells)
        else:
            self.search(tiles, space).run(ints([start]), goal, self.least_cost)

    def nearest(self, start: int, goals: Iterable[int], space: Workspace) -> int:
        """Leave a trail in `space` to the nearest of `goals`, and give it, or else 0."""
        tiles, is_goal = self.grid.tiles, sparse(len(self.grid.tiles))
        for goal in goals:
            is_goal[goal] = 1
        if self.is_plain:
            return breadth_first(tiles, self.offsets, start, is_goal, space.came_by, space.cells)
        # Dijkstra's search is what breadth-first becomes when steps differ.
        return self.search(tiles, space).nearest(start, is_goal)

    def length(self, start: int, steps: bytes) -> Any:
        """Measure a route: an int on plain terrain, and otherwise a float."""
        return len(steps) if self.is_plain else cost_of(steps, start, self.offsets, self.costs)


def _take_in(grid: Grid, costs: Any) -> tuple[Floats, float]:
    """Check and copy the costs, so that no later change to them can mislead a search."""
    is_array = hasattr(costs, "__array__") or isinstance(costs, memoryview)
    given = _from_numpy(grid, costs) if is_array else _from_lists(grid, costs)
    copier, ringed = CostCopier(), floats(len(grid.tiles))
    if (fault := copier.copy(given, grid.tiles, grid.cols, ringed)) >= 0:
        cell = Cell(*divmod(fault, grid.cols))
        cause = f"the cost at {cell} is {given[fault]}; it must be from 1e-100 to 1e100"
        raise MazeError(cause, cell=cell)
    return ringed, copier.least


def _from_numpy(grid: Grid, costs: Any) -> Floats:
    import numpy

    table = numpy.asarray(costs)
    _require_shape(grid, table.shape)
    if table.dtype.kind not in "biuf":
        return _from_lists(grid, table.tolist())
    doubles = table.astype(numpy.float64, order="C", copy=not table.flags.aligned)
    return doubles.data.cast("B").cast("d")


def _from_lists(grid: Grid, costs: Iterable[Iterable[Any]]) -> Floats:
    try:
        rows = [list(row) for row in costs]
    except TypeError:
        raise MazeError(f"costs must be rows of numbers, not {reprlib.repr(costs)}") from None
    lengths = {len(row) for row in rows} or {0}
    if len(lengths) == 1:
        _require_shape(grid, (len(rows), *lengths))
    doubles = (_doubles(grid, number, row) for number, row in enumerate(rows))
    return memoryview(b"".join(doubles)).cast("d")


def _doubles(grid: Grid, number: int, row: list[Any]) -> "array[float]":
    if len(row) != grid.cols:
        raise MazeError(f"row {number} has {len(row)} costs, but the maze has {grid.cols} columns")
    doubles = array("d")
    try:
        doubles.extend(row)
    except (TypeError, ValueError, OverflowError):
        cell, given = Cell(number, len(doubles)), reprlib.repr(row[len(doubles)])
        cause = f"the cost at {cell} is {given}; costs must be rows of numbers"
        raise MazeError(cause, cell=cell) from None
    return doubles


def _require_shape(grid: Grid, shape: tuple[int, ...]) -> None:
    if shape != (grid.rows, grid.cols):
        raise MazeError(f"the costs have shape {shape}, but the maze has {grid.rows, grid.cols}")
