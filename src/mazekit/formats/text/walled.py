"""Finding a walled maze among the lines around it: titles, margins, blank lines and a legend.

Spaces are floor in some formats, so nothing is trimmed by the line. The wall round the maze gives a
frame, and only what lies outside the frame is let go.
"""

import re
from collections import Counter
from collections.abc import Iterable

from mazekit.errors import MazeError
from mazekit.formats.text.grid import TextGrid
from mazekit.grid import require_size

_SAMPLE = 100  # lines from each end, which are enough to find the frame
_WORD = re.compile(r"[^\W\d_]{2,}")
_TILE_LETTERS = set("bcmpsx")
_OPENING_WORDS = re.compile(r"\s*[^\W\d_]+(?: [^\W\d_]+)?")


def is_prose(text: str) -> bool:
    """Tell words and legends from a row of tiles, mistyped or not."""
    words = (word.group().lower() for word in _WORD.finditer(text))
    return "=" in text or ":" in text or any(set(word) - _TILE_LETTERS for word in words)


class Frame:
    """The lines of a file, seen as a maze whose walls are any of the characters `walls`."""

    def __init__(self, lines: list[str], walls: str) -> None:
        self.lines = lines
        self.walls = walls
        self.filled = [index for index, line in enumerate(lines) if line and not line.isspace()]
        ends = sorted({*self.filled[:_SAMPLE], *self.filled[-_SAMPLE:]})
        self.sample = [lines[index] for index in ends if lines[index].lstrip()[0] in walls]
        self.indent = most_common(indent_of(line) for line in self.sample)
        self.edge = self._right_edge()
        rows = (rank for rank, index in enumerate(self.filled) if self._is_row(lines[index]))
        self.top = next(rows, len(self.filled))

    def _right_edge(self) -> int:
        """Find where the rows end: at the end of the top or bottom wall, or of the usual line."""
        flush = [line for line in self.sample if indent_of(line) == self.indent]
        outer = flush[:1] + flush[-1:]
        edges = {len(line) - len(line.lstrip().lstrip(self.walls)) for line in outer}
        edges.add(most_common(len(line.rstrip()) for line in self.sample))
        return max(edges, key=lambda edge: (sum(self._ends_at(x, edge) for x in self.sample), edge))

    def _ends_at(self, line: str, edge: int) -> bool:
        """Say whether a wall ends the line at `edge`, with at most a legend after it."""
        if not 0 < edge <= len(line) or line[edge - 1] not in self.walls:
            return False
        rest = line[edge:]
        return not rest.strip() or (rest[0].isspace() and is_prose(rest))

    def _fits(self, line: str) -> bool:
        begins = indent_of(line) == self.indent and line[self.indent] in self.walls
        return begins and self._ends_at(line, self.edge)

    def _is_row(self, line: str) -> bool:
        """Tell a row from a title. A faulty top wall must count as a row, or it would be lost."""
        words = _OPENING_WORDS.match(line)  # bricks are letters too
        if words and is_prose(words[0]) and abs(words.end() - self.edge) > 1:
            return False
        marks = "".join(line[: self.edge + 1].split())
        return self._fits(line) or self._count_walls(marks) >= max(2, len(marks) * 2 / 3)

    def _count_walls(self, text: str) -> int:
        return sum(map(text.count, self.walls))

    def heading(self) -> list[tuple[int, str]]:
        """List the lines above the maze, with their numbers."""
        return [(index + 1, self.lines[index]) for index in self.filled[: self.top]]

    def is_walled(self) -> bool:
        """Say whether a wall runs round the maze, give or take some gaps."""
        rows = [self.lines[index] for index in self._row_indexes()]
        if len(rows) < 3:
            return False
        outer = (row[self.indent : self.edge] for row in (rows[0], rows[-1]))
        some = rows[:_SAMPLE]
        return 2 * sum(map(self._fits, some)) > len(some) and all(
            2 * self._count_walls(row) > self.edge - self.indent for row in outer
        )

    def _row_indexes(self) -> list[int]:
        indexes = self.filled[self.top :]
        while indexes and self._is_footnote(self.lines[indexes[-1]]):
            indexes.pop()
        edge, lines = self.edge, self.lines
        return [at for at in indexes if not (lines[at][:edge].isspace() and is_prose(lines[at]))]

    def _is_footnote(self, line: str) -> bool:
        is_walled_in = line.lstrip()[0] == line.rstrip()[-1] in self.walls
        return is_prose(line) and not self._is_row(line) and ("=" in line or not is_walled_in)

    def walled_grid(self) -> TextGrid:
        """Cut the maze out along its frame."""
        indexes = self._row_indexes()
        cols, margin = self.edge - self.indent, self.sample[0][: self.indent] if indexes else ""
        require_size(len(indexes), cols)
        for index in indexes:
            line = self.lines[index]
            if len(line) != self.edge or not line.startswith(margin) or line[-1] not in self.walls:
                self._check_row(line, index + 1)
        text = "".join([self.lines[index][self.indent : self.edge] for index in indexes])
        return TextGrid(text, cols, [index + 1 for index in indexes], self.indent)

    def _check_row(self, line: str, number: int) -> None:
        """Refuse a row that does not fill the frame, or that runs over it."""
        if (indent := indent_of(line)) < self.indent:
            cause = (
                f"ragged rows: this one begins left of column {self.indent + 1}, the others' first"
            )
            raise MazeError(cause, line=number, column=indent + 1)
        if not self._ends_at(line, self.edge) and not len(line.rstrip()) <= self.edge <= len(line):
            if not self._count_walls(line):
                raise not_a_row_error(line, number)
            width = len(self._without_legend(line)) - self.indent
            raise ragged_error(width, self.edge - self.indent, number, self.indent)

    def _without_legend(self, line: str) -> str:
        gaps = re.finditer(rf"(?<=[{self.walls}])(?=(\s+\S+\s*[=:]|\s\s+\w+))", line)
        return line[: next((gap.start() for gap in gaps if is_prose(gap[1])), None)].rstrip()


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def most_common(numbers: Iterable[int]) -> int:
    """Return the most common of `numbers`, the earliest on a tie, or 0 if there are none."""
    counts = Counter(numbers)
    return max(counts, key=counts.__getitem__, default=0)


def not_a_row_error(line: str, number: int) -> MazeError:
    cause = f"{line.strip()[:40]!r} is not a row of the maze, a title above it or a caption below"
    return MazeError(cause, line=number, column=indent_of(line) + 1)


def ragged_error(width: int, expected: int, line: int, indent: int) -> MazeError:
    cause = f"ragged rows: this one is {width} wide, but the maze is {expected} wide"
    return MazeError(cause, line=line, column=indent + min(width, expected) + 1)
