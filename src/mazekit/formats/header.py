"""The `rows cols` line above a grid."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from mazekit.errors import MazeError
from mazekit.grid import require_size

_NUMBER = "([0-9]{1,99})"
SIZE = re.compile(rf"\s*{_NUMBER}(?:\s*[,;xX\xd7]\s*|\s+){_NUMBER}(?:\s*|\s\s+\D.*)")
_ONLY_NUMBERS = re.compile(r"[-+.,;xX\xd7\s]*[0-9][-+.,;xX\xd7\s0-9]*")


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


def find_header(heading: Iterable[tuple[int, str]]) -> Header | None:
    """Read the size among the numbered lines above a maze, if it is there."""
    numeric = [
        (number, line)
        for number, line in heading
        if SIZE.fullmatch(line) or _ONLY_NUMBERS.fullmatch(line)
    ]
    if not numeric:
        return None
    for parts in (numeric[-1:], numeric[-2:]):  # on one line, or split over two
        if size := SIZE.fullmatch(" ".join(text for _, text in parts)):
            return Header(int(size[1]), int(size[2]), parts[0][0], size.start(1) + 1).within_limit()
    number, line = numeric[-1]
    cause = f"the header must be two whole numbers, 'rows cols', not {line.strip()[:40]!r}"
    raise MazeError(cause, line=number, column=len(line) - len(line.lstrip()) + 1)
