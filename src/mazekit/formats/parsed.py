"""What a format's reader finds, before the caller's own start and goal are applied."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from mazekit.errors import MazeError
from mazekit.grid import Cell, Grid

# Gives a cell's line and column, where the format has such things.
Locator: TypeAlias = Callable[[tuple[int, int]], tuple[int | None, int | None]]


class ParsedMaze(NamedTuple):
    grid: Grid
    start: Cell | None = None
    goals: Sequence[Cell] = ()
    place: Locator = lambda _cell: (None, None)
    start_mark: str | None = None  # only in a format that must have a start
    faults: Sequence[MazeError] = ()  # broken rules that leave a maze to describe, but not to use
    start_faults: Sequence[MazeError] = ()  # those that a caller's own start sets aside
    warnings: Sequence[str] = ()

    def warning_of(self, doubts: Sequence[str]) -> "ParsedMaze":
        return self._replace(warnings=[*self.warnings, *doubts])
