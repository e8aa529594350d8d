"""Which steps there are, and what they cost."""

from array import array
from collections.abc import Iterable
from typing import Any

from mazekit._kernels.buffers import Floats, Tiles, floats, ints, sparse
from mazekit._kernels.search.astar import astar
from mazekit._kernels.search.bfs import breadth_first
from mazekit._kernels.search.costs import copy_costs, cost_of
from mazekit._kernels.search.dijkstra import WeightedSearch
from mazekit.arrays import costs_from_array
from mazekit.errors import MazeError
from mazekit.grid import Cell, Grid
from mazekit.search.workspace import Workspace

_NO_COSTS: Floats = memoryview(array("d"))  # to a kernel, every cell then costs 1


class Terrain:
    """A grid's steps. It `is_plain` if they are the four that each cost 1."""

    def __init__(self, grid: Grid, diagonal: bool, costs: Any) -> None:
        self.grid = grid
        self.is_plain = not diagonal and costs is None
        north, east, south, west = straight = grid.offsets
        diagonals = (north + east, east + south, south + west, west + north) if diagonal else ()
        self.offsets = ints(straight + diagonals)
        self.costs, self.least_cost = _checked_costs(grid, costs)

    def search(self, tiles: Tiles, space: Workspace) -> WeightedSearch:
        return WeightedSearch(tiles, self.offsets, self.costs, space.frontier())

    def astar(self, start: int, goal: int, space: Workspace, tiles: Tiles = b"") -> None:
        """Record predecessors in `space`, by A* over the grid's tiles or over other `tiles`."""
        tiles, stride = tiles or self.grid.tiles, self.grid.stride
        if self.is_plain:
            astar(tiles, stride, start, goal, space.came_by, space.cells, space.more_cells)
        else:
            self.search(tiles, space).run(ints([start]), goal, self.least_cost, b"")

    def nearest(self, start: int, goals: Iterable[int], space: Workspace) -> int:
        """Record predecessors in `space` up to the nearest of `goals`. Give it, or else 0."""
        tiles, is_goal = self.grid.tiles, sparse(len(self.grid.tiles))
        for goal in goals:
            is_goal[goal] = 1
        if self.is_plain:
            return breadth_first(tiles, self.offsets, start, is_goal, space.came_by, space.cells)
        # Dijkstra's search is what breadth-first becomes when steps differ.
        return self.search(tiles, space).run(ints([start]), 0, 0, is_goal)

    def length(self, start: int, steps: bytes) -> Any:
        """Measure a route: an int on plain terrain, and otherwise a float."""
        return len(steps) if self.is_plain else cost_of(steps, start, self.offsets, self.costs)


def _checked_costs(grid: Grid, costs: Any) -> tuple[Floats, float]:
    """Give a checked copy of the costs, which the caller cannot change, and the least of them."""
    if costs is None:
        return _NO_COSTS, 1.0
    given, padded = costs_from_array(grid, costs), floats(len(grid.tiles))
    least, fault = copy_costs(given, grid.tiles, grid.cols, padded)
    if fault >= 0:
        cell = Cell(*divmod(fault, grid.cols))
        cause = f"the cost at {cell} is {given[fault]}; it must be from 1e-100 to 1e100"
        raise MazeError(cause, cell=cell)
    return padded, least
