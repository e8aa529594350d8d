"""The size that the lines above a grid state."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from mazekit.errors import AmbiguousReadingError, Choice, MazeError
from mazekit.grid import require_size

_ROWS, _COLS = "rows?|height", "col(?:umn)?s?|width"
_WORDS = rf"(?i)(?:{_ROWS}|{_COLS}|size|by|and|[0-9\s,;:=x\xd7()\[\]])*"
_REMARK = r"(?<=[0-9])(?:\s*(?:#|//)|\s\s+[^\d\s]).*"


class Header(NamedTuple):
    rows: int
    cols: int
    line: int
    column: int

    def within_limit(self) -> "Header":
        """Refuse a size that no maze may have."""
        try:
            require_size(self.rows, self.cols)
        except MazeError as error:
            raise MazeError(error.cause, line=self.line, column=self.column) from None
        return self

    def faults(self, rows: int, cols: int, ignoring: Choice) -> list[MazeError]:
        """Compare the header with the size of the grid. `ignoring` reads the grid without it."""
        if self.within_limit()[:2] == (rows, cols):
            return []
        claim = f"the header says {self.rows} rows and {self.cols} columns"
        hint = "; the two look swapped" if (self.cols, self.rows) == (rows, cols) else ""
        cause = f"{claim}, but the grid has {rows} and {cols}{hint}"
        return [AmbiguousReadingError(cause, [ignoring], line=self.line, column=self.column)]


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def numbers_in(line: str) -> list[int]:
    """List the numbers of a short line that has nothing else but words such as `rows`."""
    if len(line) > 200:
        return []
    if all(map(str.isdecimal, line.split())):  # which needs no pattern to be compiled
        return [*map(int, line.split())]
    if not re.fullmatch(_WORDS, line := re.sub(_REMARK, "", line)):
        return []
    is_reversed = re.search(rf"(?i)\b(?:{_COLS})\b.*\b(?:{_ROWS})\b", line)
    return [*map(int, re.findall("[0-9]+", line))][:: -1 if is_reversed else 1]


def headers_in(heading: Iterable[tuple[int, str]]) -> list[Header]:
    """List the pairs of numbers among numbered lines. A pair has one line to itself, or two."""
    found = []
    for (above, before), (number, line) in pairwise([(0, ""), *heading]):
        if len(numbers_in(before)) == len(numbers_in(line)) == 1:
            number, line = above, f"{before} {line}"
        if len(pair := numbers_in(line)) == 2:
            found.append(Header(pair[0], pair[1], number, indent_of(line) + 1))
    return found


def gives_size(lines: Iterable[str], rows: int, cols: int) -> bool:
    """Say whether the lines state this size: in either order, or as the side of a square."""
    numbers = [*map(numbers_in, [*filter(str.strip, lines)][-9:])]
    pairs = [(a + b)[:2] for a, b in [*pairwise(numbers), *zip(numbers, numbers, strict=True)]]
    return [rows, cols] in pairs or [cols, rows] in pairs
