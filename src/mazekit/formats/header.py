"""The size that the lines above a grid state."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from mazekit.errors import MazeError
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


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def numbers_in(line: str) -> list[int]:
    """List the numbers of a short line that has nothing else but words such as `rows`."""
    if len(line) > 200 or not any(map(str.isdigit, line)):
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
    numbered = ((number, line, numbers_in(line)) for number, line in heading)
    for (above, before, first), (number, line, pair) in pairwise([(0, "", []), *numbered]):
        if len(first) == len(pair) == 1:
            number, line, pair = above, before, numbers_in(f"{before.strip()} {line.strip()}")
        if len(pair) == 2:
            found.append(Header(pair[0], pair[1], number, indent_of(line) + 1))
    return found


def gives_size(lines: Iterable[str], rows: int, cols: int) -> bool:
    """Say whether the lines state this size: in either order, or as the side of a square."""
    numbers = [*map(numbers_in, [*filter(str.strip, lines)][-9:])]
    pairs = [(a + b)[:2] for a, b in [*pairwise(numbers), *zip(numbers, numbers, strict=True)]]
    return [rows, cols] in pairs or [cols, rows] in pairs
