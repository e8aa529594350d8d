"""The textbook searches. Each takes indexes of tiles, and gives a route's steps or None."""

from collections.abc import Iterable
from typing import Protocol

from mazekit._kernels.buffers import Bytes, Tiles, sparse
from mazekit._kernels.search.bfs import BreadthFirst
from mazekit._kernels.search.dfs import DepthFirst
from mazekit._kernels.search.dijkstra import WeightedSearch
from mazekit._kernels.search.steps import steps_through
from mazekit.grid import manhattan
from mazekit.search.terrain import Terrain
from mazekit.search.workspace import Workspace, borrow

# Python notices Ctrl-C only between calls to a kernel, so a search advances this much at a time.
WORK = 1 << 18


class Search(Protocol):
    def advance(self, work: int) -> bool: ...


def complete(search: Search) -> None:
    while not search.advance(WORK):
        pass


def astar(terrain: Terrain, start: int, goal: int, tiles: Tiles = b"") -> bytes | None:
    """Search by A*. On plain terrain, other `tiles` may stand in for the grid's."""
    space = borrow(len(terrain.grid.tiles))
    if not terrain.is_plain:
        search = WeightedSearch(terrain, space.frontier, start, goal, b"")
        complete(search)
        return read_frontier(terrain, space, search.found)
    space.astar.begin(start, goal)
    while not space.astar.advance(tiles or terrain.grid.tiles, terrain.offsets[2], WORK):
        pass
    return space.finish(terrain.offsets, start, goal)


def breadth_first(terrain: Terrain, start: int, goal: int) -> bytes | None:
    return to_nearest(terrain, start, [goal])[1]


def to_nearest(terrain: Terrain, start: int, goals: Iterable[int]) -> tuple[int, bytes | None]:
    """Give the nearest of `goals` and the steps to it, or else 0 and None."""
    tiles = terrain.grid.tiles
    space, is_goal = borrow(len(tiles)), sparse(len(tiles))
    for goal in goals:
        is_goal[goal] = 1
    if terrain.is_plain:
        found = flood(terrain, start, is_goal, space)
        return found, space.finish(terrain.offsets, start, found)
    # Dijkstra's search is what breadth-first becomes when steps differ.
    search = WeightedSearch(terrain, space.frontier, start, 0, is_goal)
    complete(search)
    return search.found, read_frontier(terrain, space, search.found)


def flood(terrain: Terrain, start: int, is_goal: Bytes, space: Workspace) -> int:
    """Mark in `space.came_by` what can be reached, up to the first goal. Give that, or else 0."""
    search = BreadthFirst(start, space.came_by, space.cells)
    while not search.advance(terrain.grid.tiles, connecting_offsets(terrain), is_goal, WORK):
        pass
    return search.found


def connecting_offsets(terrain: Terrain) -> memoryview:
    """Give the steps that decide what is connected. A diagonal adds nothing unless it can cut."""
    return terrain.offsets if terrain.cuts_corners else terrain.offsets[:4]


def read_frontier(terrain: Terrain, space: Workspace, goal: int) -> bytes | None:
    """Read off the steps to `goal` unless it is 0, and give the workspace back."""
    steps = None
    if goal:
        count = space.frontier.retrace(goal, space.cells)
        steps = steps_through(space.cells, count, terrain.offsets[2], terrain.diagonal is not None)
    space.frontier.clear()
    space.give_back()
    return steps


def depth_first(terrain: Terrain, start: int, goal: int) -> bytes | None:
    """Search by iterative deepening: the detour allowed doubles until a route is found.

    With no limit the first route wanders over most of the maze, then shrinks two steps at a time.
    Deepening is also a slow way to learn that there is no route, so a first pass looks for any.
    """
    if _depth_first_within(terrain, start, goal, 0) is None:
        return None
    direct, detour = manhattan(terrain.grid.cell_at(start), terrain.grid.cell_at(goal)), 1
    while (steps := _depth_first_within(terrain, start, goal, direct + detour)) is None:
        detour *= 2
    return steps


def _depth_first_within(terrain: Terrain, start: int, goal: int, limit: int) -> bytes | None:
    tiles = terrain.grid.tiles
    space = borrow(len(tiles))
    complete(DepthFirst(tiles, terrain.offsets, start, goal, space.came_by, limit))
    return space.finish(terrain.offsets, start, goal)
