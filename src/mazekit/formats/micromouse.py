"""Drawings of posts and thin walls, `+---+` or `o---o`, as micromouse contests publish them."""

import re
from itertools import pairwise

from mazekit.errors import AmbiguousInputError, MazeError
from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.text.grid import most_common, name_of, ragged_error
from mazekit.formats.text.lines import is_prose
from mazekit.formats.thin_walls import contest_goals, contest_start
from mazekit.grid import FLOOR, WALL, Cell, Grid, byte_table, require_size

_POSTS = re.compile(r"(\s*)[oO+](-+| +)[oO+]")
_MARKS = "SGEFXsgefx"
_TILE_OF_MARK = byte_table(dict.fromkeys(b"oO+-|", WALL), default=FLOOR)


class Drawing:
    """Lines of posts and lines of rooms in turn. The posts are `pitch` columns apart."""

    def __init__(self, lines: list[str]) -> None:
        posts = {n: found for n, line in enumerate(lines, 1) if (found := _POSTS.match(line))}
        if len(posts) < 2:
            raise MazeError("a drawing needs at least two lines of posts, like +---+---+")
        self.indent = most_common(len(found[1]) for found in posts.values())
        self.pitch = most_common(len(found[2]) for found in posts.values()) + 1
        inner = self.pitch - 1
        self.post_row = re.compile(f"[oO+](?:(?:-{{{inner}}}| {{{inner}}})[oO+])*")
        self.room_row = re.compile(f"[| ](?:[ {_MARKS}]{{{inner}}}[| ])*")
        self.lines = lines
        widths = (self._matched(self.post_row, lines[n - 1][self.indent :]) for n in posts)
        self.width = most_common(widths)
        self.numbers = _row_numbers(lines, list(posts))
        self.cols = 2 * (self.width // self.pitch) + 1
        require_size(len(self.numbers), self.cols)
        if self.cols < 3:
            raise MazeError("the posts of a drawing must be evenly spaced", line=self.numbers[0])

    @staticmethod
    def _matched(pattern: re.Pattern[str], text: str) -> int:
        """Count the leading characters of `text` that fit the pattern."""
        return found.end() if (found := pattern.match(text)) else 0

    def row(self, row: int) -> str:
        """Give one line of the drawing, checked, and without its margin or legend."""
        number = self.numbers[row]
        line = self.lines[number - 1]
        if line[: self.indent].strip():
            cause = f"ragged rows: this one begins left of column {self.indent + 1}"
            raise MazeError(cause, line=number, column=1)
        text, rest = line[self.indent :][: self.width], line[self.indent + self.width :]
        overruns = rest.strip() and not (rest[0].isspace() and is_prose(rest))
        if overruns or (row % 2 == 0 and len(text) < self.width):
            width = len(line.rstrip()) - self.indent
            raise ragged_error(width, self.width, number, self.indent + min(width, self.width) + 1)
        text = text.ljust(self.width)
        if (good := self._matched(self.room_row if row % 2 else self.post_row, text)) < self.width:
            raise self._unknown_character_error(row, text, good)
        return text

    def _unknown_character_error(self, row: int, text: str, good: int) -> MazeError:
        """Name the first wrong character, which is soon after the `good` ones."""
        between = " " + _MARKS if row % 2 else "-" if text[good : good + 1] != " " else " "
        on_post = "| " if row % 2 else "oO+"
        wrong = (
            (at, allowed)
            for at in range(good, self.width)
            if text[at] not in (allowed := between if at % self.pitch else on_post)
        )
        at, allowed = next(wrong)
        wanted = " or ".join(repr(mark) for mark in allowed if mark not in "OEFXsgefx")
        cause = f"unknown character {name_of(text[at])}; the drawing needs {wanted} here"
        return MazeError(cause, line=self.numbers[row], column=self.indent + at + 1)

    def tiles(self, text: str) -> bytearray:
        tiles, marks = bytearray(self.cols), text.encode().translate(_TILE_OF_MARK)
        tiles[::2], tiles[1::2] = marks[:: self.pitch], marks[1 :: self.pitch]
        return tiles

    def find(self, rows: list[str], mark: str) -> list[Cell]:
        pattern = re.compile(mark, re.IGNORECASE)
        indexes = ((row, at) for row, text in enumerate(rows) for at in pattern.finditer(text))
        return sorted({Cell(row, 2 * (at.start() // self.pitch) + 1) for row, at in indexes})

    def locate(self, cell: tuple[int, int]) -> tuple[int, int]:
        return self.numbers[cell[0]], self.indent + cell[1] * self.pitch // 2 + 1


def read(lines: list[str]) -> ParsedMaze:
    drawing = Drawing(lines)
    rows = [drawing.row(row) for row in range(len(drawing.numbers))]
    grid = Grid.from_tiles(len(rows), drawing.cols, b"".join(map(drawing.tiles, rows)))
    starts = drawing.find(rows, "S")
    start, *others = starts or [contest_start(grid)]
    cause = f"a second start 'S'; the first is at {start}"
    faults = [AmbiguousInputError(cause, "start", cell=cell) for cell in others[:1]]
    goals = drawing.find(rows, "[GEFX]")
    if len(goals) > 1 and goals != drawing.find(rows, "G"):
        raise MazeError("several goals must each be 'G'", cell=goals[1])
    parsed = ParsedMaze(grid, start, goals or contest_goals(grid), drawing.locate)
    return parsed._replace(start_faults=faults, has_default_ends=not (starts or goals))


def _row_numbers(lines: list[str], posts: list[int]) -> list[int]:
    """Pick the line of rooms between each two lines of posts."""
    for number in (*range(1, posts[0]), *range(posts[-1] + 1, len(lines) + 1)):
        line = lines[number - 1].strip()
        if "|" in line and not line.strip("| " + _MARKS):
            raise MazeError("these rooms lack a line of posts above or below them", line=number)
    numbers = posts[:1]
    for above, below in pairwise(posts):
        between = range(above + 1, below)
        # Rooms with no wall beside any of them make a blank line.
        rooms = [number for number in between if lines[number - 1].strip()] or between[:1]
        if len(rooms) != 1:
            cause = "lines of posts and lines of rooms must take turns"
            raise MazeError(cause, line=rooms[1] if rooms else below)
        numbers += [rooms[0], below]
    return numbers
