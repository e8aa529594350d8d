"""Which steps there are, and what they cost."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from mazekit._kernels.buffers import Floats, Ints, Tiles, floats, ints, sparse
from mazekit._kernels.search.astar import astar
from mazekit._kernels.search.bfs import breadth_first
from mazekit._kernels.search.costs import copy_costs, cost_of
from mazekit._kernels.search.dijkstra import WeightedSearch
from mazekit.errors import MazeError
from mazekit.field import NO_COSTS
from mazekit.grid import OCTILE, STEPS, Cell, Diagonal, Grid, as_diagonal
from mazekit.search.workspace import Workspace


class Terrain:
    """A grid's steps. It `is_plain` if they are the four that each cost 1.

    Kernels take 4 or 8 `offsets`, `diagonal_cost`, `cuts_corners`, and `costs`, which are laid out
    like the tiles. A step costs its length times the cost of the cell that it enters.
    """

    def __init__(self, grid: Grid, diagonal: bool | Diagonal, costs: Any) -> None:
        self.grid = grid
        self.diagonal = rule = None if diagonal is False else as_diagonal(diagonal)
        self.is_plain = rule is None and costs is None
        self.is_octile = costs is None and (rule is OCTILE or rule == OCTILE)
        # Without diagonal steps, the way to a diagonal neighbour is two straight ones.
        self.diagonal_cost = rule.cost if rule else 2.0
        self.cuts_corners = rule.cut_corners if rule else False
        self.offsets = _offsets(grid.cols + 2, 8 if rule else 4)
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
        if self.is_plain:
            return len(steps)
        return cost_of(steps, start, self.offsets, self.costs, self.diagonal_cost)


@lru_cache(maxsize=64)
def _offsets(stride: int, count: int) -> Ints:
    return ints(down * stride + right for down, right in STEPS[:count])


def _checked_costs(grid: Grid, costs: Any) -> tuple[Floats, float]:
    """Give a checked copy of the costs, which the caller cannot change, and the least of them."""
    if costs is None:
        return NO_COSTS, 1.0
    from mazekit.arrays import costs_from_array  # which no command needs

    given, padded = costs_from_array(grid, costs), floats(len(grid.tiles))
    least, fault = copy_costs(given, grid.tiles, grid.cols, padded)
    if fault >= 0:
        cell = Cell(*divmod(fault, grid.cols))
        cause = f"the cost at {cell} is {given[fault]}; it must be from 1e-100 to 1e100"
        raise MazeError(cause, cell=cell)
    return padded, least
