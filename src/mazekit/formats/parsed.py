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
    locate: Locator = lambda _cell: (None, None)
    start_mark: str | None = None  # only in a format that must have a start
    faults: Sequence[MazeError] = ()  # broken rules that leave a maze to describe, but not to use
    start_faults: Sequence[MazeError] = ()  # those that a caller's own start sets aside
    warnings: Sequence[str] = ()
    notes: Sequence[str] = ()  # what was inferred, which commands tell and the library does not
    legend: dict[str, list[str]] | None = None  # each role's symbols, for a grid of symbols
    has_default_ends: bool = False  # the format's custom, as the file marks none
    format: str | None = None  # set by a reader that finds the file to be in another's format
    # A format to suggest if an end is in a wall, and the condition under which it is the right one.
    alternative: tuple[str, str] | None = None

    def add_location(self, error: MazeError) -> MazeError:
        """Give an error about a cell that cell's line and column."""
        if error.cell and error.line is None:
            error.line, error.column = self.locate(error.cell)
        return error

    def with_warnings(self, warnings: Sequence[str]) -> "ParsedMaze":
        return self._replace(warnings=[*self.warnings, *warnings])


def border_holes(holes: Sequence[Cell], rule: str) -> list[MazeError]:
    """Report the holes in a border, if it has any, as one fault."""
    if not holes:
        return []
    more = f" and {len(holes) - 1} more" if len(holes) > 1 else ""
    cause = f"a hole in the border at {holes[0]}{more}; it must be {rule}"
    return [MazeError(cause, cell=holes[0])]
