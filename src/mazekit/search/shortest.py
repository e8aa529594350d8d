"""A shortest path between two cells, by A*, breadth-first or depth-first search."""

from collections.abc import Callable
from typing import Any

from mazekit._kernels.search.dfs import DepthFirst
from mazekit.errors import AmbiguousInputError, MazeError, require_choice
from mazekit.grid import Cell, CellLike, manhattan
from mazekit.maze import Maze, grid_of, start_of
from mazekit.search.route import Route
from mazekit.search.terrain import Terrain
from mazekit.search.workspace import Workspace, borrow

_TRIES_BETWEEN_INTERRUPTS = 1 << 22


def shortest_path(
    maze: Maze,
    start: CellLike | None = None,
    goal: CellLike | None = None,
    *,
    algorithm: str = "auto",
    diagonal: bool = False,
    costs: Any = None,
) -> Route | None:
    """Find a shortest route, or None if there is no route.

    `start` and `goal` default to the maze's own; of several goals, the nearest counts. An end
    that is missing, in a wall or outside raises MazeError. `algorithm` is "auto", "bfs", "dfs" or
    "astar". All give the same length, though not always the same route.

    `diagonal` adds steps of length √2, which may not cut a wall's corner. `costs`, a positive
    number for each cell, multiplies every step into that cell. With either the length is a float.

    >>> route = shortest_path(Maze.from_array([[1, 0], [1, 1]]), (0, 0), (1, 1))
    >>> route.length, list(route)
    (2, [Cell(row=0, col=0), Cell(row=1, col=0), Cell(row=1, col=1)])
    """
    require_choice("algorithm", algorithm, ALGORITHMS)
    grid, start = grid_of(maze), start_of(maze, start)
    terrain = Terrain(grid, diagonal, costs)
    goal = _nearest_goal(maze, terrain, start) if goal is None else grid.open_cell(goal, "goal")
    source, target = grid.index_of(start), grid.index_of(goal)
    space = borrow(len(grid.tiles))
    ALGORITHMS[algorithm](terrain, source, target, space)
    steps = space.finish(terrain.offsets, source, target)
    return None if steps is None else Route(maze, start, steps, terrain.length(source, steps))


def _nearest_goal(maze: Maze, terrain: Terrain, start: Cell) -> Cell:
    if not maze.goals:
        raise AmbiguousInputError("the maze has no goal", "goal")
    if len(maze.goals) == 1:
        return maze.goals[0]
    grid, space = terrain.grid, borrow(len(terrain.grid.tiles))
    source = grid.index_of(start)
    goal = terrain.nearest(source, map(grid.index_of, maze.goals), space)
    space.clear(grid.stride, source)
    space.give_back()
    return grid.cell_at(goal) if goal else maze.goals[0]


def _breadth_first(terrain: Terrain, start: int, goal: int, space: Workspace) -> None:
    terrain.nearest(start, [goal], space)


def _depth_first(terrain: Terrain, start: int, goal: int, space: Workspace) -> None:
    """Search by iterative deepening: the detour allowed doubles until a route is found.

    With no limit the first route wanders over most of the maze, then shrinks two steps at a time.
    """
    if not terrain.is_plain:
        raise MazeError("dfs takes no diagonal steps or costs; choose auto, bfs or astar")
    grid = terrain.grid
    direct, detour = manhattan(grid.cell_at(start), grid.cell_at(goal)), 1
    while True:
        search = DepthFirst(
            grid.tiles, terrain.offsets, start, goal, space.came_by, direct + detour
        )
        while not search.advance(_TRIES_BETWEEN_INTERRUPTS):
            pass
        if space.came_by[goal] or not search.cut_short:
            return
        space.clear(grid.stride, start)
        detour *= 2


# Each search fills the predecessor table of its workspace: see `_kernels.search.predecessors`.
ALGORITHMS: dict[str, Callable[[Terrain, int, int, Workspace], None]] = {
    "auto": Terrain.astar,
    "bfs": _breadth_first,
    "dfs": _depth_first,
    "astar": Terrain.astar,
}
