"""What a format's reader finds, before the caller's own start and goal are applied."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mazekit.grid import Cell, Grid
from mazekit.maze import Maze


class Draft(NamedTuple):
    grid: Grid
    start: Cell | None
    goals: Sequence[Cell]
    place: Callable[[tuple[int, int]], tuple[int, int]]  # a cell's line and column
    start_mark: str
    check: Callable[[Maze], None] | None = None  # raises if the maze breaks a rule of the format
