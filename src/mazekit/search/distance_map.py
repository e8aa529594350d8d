"""Every cell's distance from the start."""

from collections.abc import Iterable
from typing import Any

from mazekit._kernels.buffers import zeros
from mazekit._kernels.flood import flood
from mazekit._kernels.values import drop_ring
from mazekit.errors import MazeError
from mazekit.field import Field
from mazekit.grid import IS_OPEN, Cell, CellLike
from mazekit.maze import Maze, grid_of, start_of


def distances(maze: Maze, start: CellLike | Iterable[CellLike] | None = None) -> Field:
    """Give every cell its fewest steps from `start`, or None if it is a wall or out of reach.

    `start` is a cell, or several to measure from the nearest. It defaults to the maze's own.
    A start that is missing, in a wall or outside raises MazeError.

    >>> distances(Maze.from_array([[1, 1, 0, 1]]), (0, 0)).tolist()
    [[0, 1, None, None]]
    """
    grid = grid_of(maze)
    starts = {grid.index_of(cell) for cell in _starts(maze, start)}
    unseen = bytearray(grid.tiles.translate(IS_OPEN))
    queue, steps = zeros(len(unseen)), zeros(len(unseen))
    for place, index in enumerate(starts):
        queue[place], unseen[index] = index, 0
    flood(unseen, grid.stride, queue, len(starts), steps)
    drop_ring(steps, grid.rows, grid.cols)
    return Field(maze, "distances", steps[: grid.rows * grid.cols])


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
