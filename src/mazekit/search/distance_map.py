"""Every cell's distance from the start, by breadth-first search or Dijkstra's algorithm."""

from collections.abc import Iterable
from typing import Any

from mazekit._kernels.buffers import Floats, Ints, floats, ints, zeros
from mazekit._kernels.search.bfs_distances import bfs_distances, drop_ring
from mazekit.errors import MazeError
from mazekit.field import Field
from mazekit.grid import Cell, CellLike, Grid
from mazekit.maze import Maze, grid_of, start_of
from mazekit.search.terrain import Terrain
from mazekit.search.workspace import Workspace


def distances(
    maze: Maze,
    start: CellLike | Iterable[CellLike] | None = None,
    *,
    diagonal: bool = False,
    costs: Any = None,
) -> Field:
    """Give every cell its fewest steps from `start`, or None if it is a wall or out of reach.

    `start` is a cell, or several to measure from the nearest. It defaults to the maze's own.
    A start that is missing, in a wall or outside raises MazeError. With `diagonal` or `costs`,
    which are as in `shortest_path`, the distances are floats.

    >>> distances(Maze.from_array([[1, 1, 0, 1]]), (0, 0)).tolist()
    [[0, 1, None, None]]
    """
    starts, grid = _starts(maze, start), grid_of(maze)
    terrain = Terrain(grid, diagonal, costs)
    indexes = ints(set(map(grid.index_of, starts)))
    values: Any = _breadth_first(grid, indexes) if terrain.is_plain else _dijkstra(terrain, indexes)
    return Field(maze, "distances", values[: grid.rows * grid.cols])


def _breadth_first(grid: Grid, starts: Ints) -> Ints:
    steps = zeros(len(grid.tiles))
    bfs_distances(grid.tiles, grid.stride, starts, steps)
    drop_ring(steps, grid.rows, grid.cols)
    return steps


def _dijkstra(terrain: Terrain, starts: Ints) -> Floats:
    grid = terrain.grid
    space = Workspace(len(grid.tiles))  # not borrowed, since the result lives on in it
    space.distance = floats(len(grid.tiles))
    search = terrain.search(grid.tiles, space)
    search.run(starts, goal=0, least_cost=0, is_goal=b"")
    search.drop_ring(grid.rows, grid.cols)
    return space.distance


def _starts(maze: Maze, start: Any) -> list[Cell]:
    is_single = isinstance(start, str | bytes) or getattr(start, "ndim", None) == 0
    if is_single or not isinstance(start, Iterable):
        return [start_of(maze, start)]
    items = list(start)
    if not items:
        raise MazeError("the list of starts is empty; give at least one")
    if not isinstance(items[0], Iterable):
        return [start_of(maze, tuple(items))]
    return [grid_of(maze).open_cell(item, "start") for item in items]
