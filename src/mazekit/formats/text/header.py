"""The `rows cols` line above a grid."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from mazekit.errors import MazeError
from mazekit.formats.text.walled import indent_of
from mazekit.grid import require_size

# These are compiled only when used, since that would add to the start of every command.
_NUMBER = "([0-9]{1,99})"
_ROWS, _COLS = "rows?|height", "col(?:umn)?s?|width"
_FILLER = rf"(?:{_ROWS}|{_COLS}|size|by|and|[\s,;:=x\xd7()\[\]])"
_REMARK = r"(?:\s*(?:#|//).*|\s\s+\D.*)"
_SIZE = rf"(?i){_FILLER}*+{_NUMBER}{_FILLER}++{_NUMBER}(?:{_REMARK}|{_FILLER}*+)"
_HALF = rf"(?i){_FILLER}*+{_NUMBER}{_FILLER}*+"
_COLS_FIRST = rf"(?i)\b(?:{_COLS})\b.*\b(?:{_ROWS})\b"
# Several numbers are a header gone wrong. One alone, or a date, is a title.
_FAULTY = r"(?i)\s*[-+]?[0-9.]++(?:[\s,;x\xd7]++[-+]?[0-9.]++)++\s*"


class Header(NamedTuple):
    rows: int
    cols: int
    line: int
    column: int

    def error(self, cause: str) -> MazeError:
        return MazeError(cause, line=self.line, column=self.column)

    def within_limit(self) -> "Header":
        """Refuse a size that no maze may have, before any row is looked at."""
        try:
            require_size(self.rows, self.cols)
        except MazeError as error:
            raise self.error(error.cause) from None
        return self

    def faults(self, rows: int, cols: int) -> list[MazeError]:
        """Compare the header with the size of the grid."""
        if (self.rows, self.cols) == (rows, cols):
            return []
        cause = (
            f"the header says {self.rows} rows and {self.cols} columns, "
            f"but the grid has {rows} and {cols}"
        )
        if (self.cols, self.rows) == (rows, cols):
            cause += "; the two look swapped"
        return [self.error(cause)]


def is_size(line: str) -> bool:
    return bool(re.fullmatch(_SIZE, line))


def find_header(heading: Iterable[tuple[int, str]]) -> Header | None:
    """Read the last size among the numbered lines above a maze, if there is one."""
    for (above, before), (number, line) in reversed([*pairwise([(0, ""), *heading])]):
        if size := re.fullmatch(_SIZE, line):
            return _header(size, number)
        if re.fullmatch(_FAULTY, line):
            cause = f"the header must be two whole numbers, 'rows cols', not {line.strip()[:40]!r}"
            raise MazeError(cause, line=number, column=indent_of(line) + 1)
        is_split = re.fullmatch(_HALF, before) and re.fullmatch(_HALF, line)
        if is_split and (size := re.fullmatch(_SIZE, f"{before} {line}")):
            return _header(size, above)
    return None


def _header(size: re.Match[str], line: int) -> Header:
    rows, cols = map(int, size.groups())
    if re.search(_COLS_FIRST, size[0]):
        rows, cols = cols, rows
    return Header(rows, cols, line, size.start(1) + 1).within_limit()
