"""Every cell's distance from the start."""

from collections.abc import Iterable
from typing import Any

from mazekit._kernels.buffers import Bytes, Floats, Ints, dense, ints, sparse_zeros, zeros
from mazekit._kernels.flood import flood
from mazekit._kernels.values import drop_ring
from mazekit.errors import MazeError
from mazekit.field import Field
from mazekit.grid import Cell, CellLike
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
    starts = _starts(maze, start)
    return distances_over(maze, Terrain(grid_of(maze), diagonal, costs), starts)


def distances_over(maze: Maze, terrain: Terrain, starts: Iterable[Cell]) -> Field:
    grid = terrain.grid
    indexes = ints(set(map(grid.index_of, starts)))
    values: Any
    if terrain.is_plain:
        values = steps_from(grid.tiles, grid.stride, indexes)
        drop_ring(values, grid.rows, grid.cols)
    else:
        values = _dijkstra(terrain, indexes)
    return Field(maze, "distances", values[: grid.rows * grid.cols])


def steps_from(tiles: Bytes | bytes, stride: int, starts: Ints) -> Ints:
    """Search breadth-first. The result is laid out like the tiles, with -1 for no way."""
    queue, steps = sparse_zeros(len(tiles)), zeros(len(tiles))
    queue[: len(starts)] = starts
    flood(tiles, stride, queue, len(starts), dense(len(tiles)), steps)
    return steps


def _dijkstra(terrain: Terrain, starts: Ints) -> Floats:
    grid = terrain.grid
    space = Workspace(len(grid.tiles))  # not borrowed, since the result lives on in it
    space.spent = dense(8 * len(grid.tiles)).cast("d")
    search = terrain.search(grid.tiles, space)
    search.run(starts, 0, 0)
    search.gather(grid.rows, grid.cols)
    return space.spent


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
