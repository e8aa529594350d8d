"""A shortest route between two cells, by a choice of algorithms."""

from collections.abc import Callable

from mazekit._kernels.astar import astar
from mazekit._kernels.breadth_first import breadth_first
from mazekit._kernels.buffers import ints, zeros
from mazekit._kernels.depth_first import DepthFirst
from mazekit._kernels.trail import count_steps, retrace
from mazekit.errors import UnsettledError, require_choice
from mazekit.grid import Cell, CellLike, Grid
from mazekit.maze import Maze, grid_of, start_of
from mazekit.search.distance_map import distances
from mazekit.search.route import Route

_TRIES_BETWEEN_INTERRUPTS = 1 << 22


def shortest_path(
    maze: Maze,
    start: CellLike | None = None,
    goal: CellLike | None = None,
    *,
    algorithm: str = "auto",
) -> Route | None:
    """Find a route with the fewest steps, or None if there is no route.

    `start` and `goal` default to the maze's own; of several goals, the nearest counts. An end
    that is missing, in a wall or outside raises MazeError. `algorithm` is "auto", "bfs", "dfs" or
    "astar". All give the same length, though not always the same route.

    >>> route = shortest_path(Maze.from_array([[1, 0], [1, 1]]), (0, 0), (1, 1))
    >>> route.length, list(route)
    (2, [Cell(row=0, col=0), Cell(row=1, col=0), Cell(row=1, col=1)])
    """
    require_choice("algorithm", algorithm, ALGORITHMS)
    grid, start = grid_of(maze), start_of(maze, start)
    goal = _nearest_goal(maze, start) if goal is None else grid.open_cell(goal, "goal")
    source, target = grid.index_of(start), grid.index_of(goal)
    came_by = ALGORITHMS[algorithm](grid, source, target)
    if not came_by[target]:
        return None
    offsets = ints(grid.offsets)
    steps = bytearray(count_steps(came_by, offsets, source, target))
    retrace(came_by, offsets, target, steps)
    return Route(maze, start, bytes(steps))


def _nearest_goal(maze: Maze, start: Cell) -> Cell:
    if not maze.goals:
        raise UnsettledError("the maze has no goal", "goal")
    if len(maze.goals) == 1:
        return maze.goals[0]
    field = distances(maze, start)
    in_reach = [(steps, goal) for goal in maze.goals if (steps := field[goal]) is not None]
    return min(in_reach)[1] if in_reach else maze.goals[0]


def _breadth_first(grid: Grid, start: int, goal: int) -> bytearray:
    came_by, queue = bytearray(len(grid.tiles)), zeros(len(grid.tiles))
    breadth_first(grid.tiles, ints(grid.offsets), start, goal, came_by, queue)
    return came_by


def _astar(grid: Grid, start: int, goal: int) -> bytearray:
    size = len(grid.tiles)
    came_by = bytearray(size)
    astar(grid.tiles, ints(grid.offsets), start, goal, came_by, zeros(size), zeros(size))
    return came_by


def _depth_first(grid: Grid, start: int, goal: int) -> bytearray:
    """Search under a limit that allows ever longer detours.

    With no limit the first route wanders over most of the maze, then shrinks two steps at a time.
    """
    (row, col), (goal_row, goal_col) = grid.cell_at(start), grid.cell_at(goal)
    direct, detour = abs(row - goal_row) + abs(col - goal_col), 1
    while True:
        came_by = bytearray(len(grid.tiles))
        search = DepthFirst(grid.tiles, ints(grid.offsets), start, goal, came_by, direct + detour)
        while not search.advance(_TRIES_BETWEEN_INTERRUPTS):
            pass
        if came_by[goal] or not search.cut_short:
            return came_by
        detour *= 2


# Each search returns its trail: see `_kernels.trail`.
ALGORITHMS: dict[str, Callable[[Grid, int, int], bytearray]] = {
    "auto": _astar,
    "bfs": _breadth_first,
    "dfs": _depth_first,
    "astar": _astar,
}
