"""A grid of numbers, `0` for floor and `1` for wall, with or without separators."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mazekit.errors import MazeError
from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.text.header import Header, find_header
from mazekit.formats.text.walled import is_prose, most_common, ragged_error
from mazekit.formats.writer import Fitter, require_only_walls
from mazekit.grid import FLOOR, WALL, Grid, byte_table, require_size
from mazekit.maze import Maze, grid_of

_SEPARATORS = " \t,;|\"'[](){}"  # with what a spreadsheet or a pasted array adds
_GAP = f"[{re.escape(_SEPARATORS)}]"
_WITHOUT_SEPARATORS = dict.fromkeys(map(ord, _SEPARATORS))
_VALUE_CHARACTER = f"[^{re.escape(_SEPARATORS)}]"
_VALUE = re.compile(f"{_VALUE_CHARACTER}+")
_FRACTION = re.compile(r"(?<=[01])(?:\.0*(?:[eE][-+]?0+)?|[eE][-+]0+)(?![0-9])")
_ROW_OPENING = re.compile(f"{_GAP}*[01]{_GAP}*[01]")
_ASSIGNMENT = re.compile(r"^[^=]*=[\sA-Za-z_.(]*(?=[\[{])|^\s*array(?=\()")
_UP_TO_BRACKET = re.compile(r"[^\]}]+")
_EMPTY_FIELD = re.compile(r"[,;][ \"]*[,;]")
_ALL_ONES = str.maketrans("0", "1")


class Row(NamedTuple):
    """A row as it was written, after `indent` columns of its line."""

    text: str
    line: int
    indent: int

    def digits(self) -> str:
        return self._whole().translate(_WITHOUT_SEPARATORS)

    def _whole(self) -> str:
        """Write 1.0 and 1e+00 as 1."""
        return _FRACTION.sub("", self.text) if any(map(self.text.count, ".+-")) else self.text

    def is_split(self) -> bool:
        return len(self.text.strip(_SEPARATORS)) > len(self.digits())

    def values(self, split: bool) -> Iterator[re.Match[str]]:
        return re.finditer(_VALUE if split else _VALUE_CHARACTER, self.text)

    def column(self, col: int, split: bool) -> int:
        """Find the value of a cell, or the end of the row if it has too few."""
        value = next(islice(self.values(split), col, None), None)
        return self.indent + 1 + (value.start() if value else len(self.text.rstrip()))

    def checked_digits(self, split: bool) -> str:
        digits = self.digits()
        # Only a faulty row is taken a value at a time.
        if digits.strip("01") or (split and "11" in self._whole().translate(_ALL_ONES)):
            for value in self.values(split):
                if _FRACTION.sub("", value[0]) not in ("0", "1"):
                    cause = f"unknown value {value[0][:20]!r}; a number grid has 0 and 1"
                    raise MazeError(cause, line=self.line, column=self.indent + value.start() + 1)
        first = len(self.text) - len(self.text.lstrip(_SEPARATORS))
        if empty := _EMPTY_FIELD.search(self.text, first, len(self.text.rstrip(_SEPARATORS))):
            cause = "an empty field; a number grid has 0 and 1"
            raise MazeError(cause, line=self.line, column=self.indent + empty.end())
        return digits


def read(lines: list[str], wall: str = "1") -> ParsedMaze:
    header, rows = _header_and_rows(lines)
    split = any(row.is_split() for row in rows)
    digits = [row.checked_digits(split) for row in rows]
    cols = most_common(map(len, digits))
    require_size(len(rows), cols)
    for row, width in zip(rows, map(len, digits), strict=True):
        if width != cols:
            fault = ragged_error(width, cols, row.line, 0)
            fault.column = row.column(min(width, cols), split)
            raise fault
    tiles = "".join(digits).encode().translate(byte_table({ord(wall): WALL}, default=FLOOR))
    return ParsedMaze(
        Grid.from_tiles(len(rows), cols, tiles),
        locate=lambda cell: (rows[cell[0]].line, rows[cell[0]].column(cell[1], split)),
        faults=header.faults(len(rows), cols) if header else (),
        alternative=("numbers-swapped", "this file has 0 for wall") if wall == "1" else None,
    )


def read_swapped(lines: list[str]) -> ParsedMaze:
    return read(lines, wall="0")


def _header_and_rows(lines: list[str]) -> tuple[Header | None, list[Row]]:
    filled = [(n, line) for n, line in enumerate(lines, 1) if line.strip().strip(_SEPARATORS)]
    while filled and _is_note(filled[-1][1]):
        filled.pop()
    top = next((rank for rank, (_, line) in enumerate(filled) if not _is_note(line)), 0)
    rows = [
        Row(piece[0], number, piece.start())
        for number, line in filled[top:]
        for piece in _UP_TO_BRACKET.finditer(_without_assignment(line))
        if piece[0].strip(_SEPARATORS)
    ]
    if not rows:
        raise MazeError("there are no rows of 0 and 1")
    if len(rows) > 1 and _is_header(rows[0], rows[1]):
        return find_header([(rows[0].line, rows[0].text.rstrip(_SEPARATORS))]), rows[1:]
    return None, rows


def _without_assignment(line: str) -> str:
    """Blank the `maze =` before a pasted array."""
    if "[" not in line and "{" not in line:
        return line
    return _ASSIGNMENT.sub(lambda name: " " * len(name[0]), line)


def _is_note(line: str) -> bool:
    """Tell a title or a legend from a row. A mistyped row must count as a row, or it is lost."""
    line = _without_assignment(line)
    values = [value.strip(_SEPARATORS) for value in re.split("[,;\t]", line)]
    if _ROW_OPENING.match(line) or "0" in values or "1" in values:
        return False
    words = _VALUE.findall(line)
    parts = words if len(words) > 1 else "".join(words)
    if 2 * (parts.count("0") + parts.count("1")) > len(parts):
        return False
    return is_prose(line) or line.lstrip().startswith("#") or not re.search("[0-9]", line)


def _is_header(first: Row, second: Row) -> bool:
    sizes = re.fullmatch(r"\s*([0-9]+)[\s,;xX\xd7]+([0-9]+)[\s,;]*", first.text)
    if not sizes:
        return False
    are_tiles = {sizes[1], sizes[2]} <= {"0", "1"}
    return not are_tiles or (sizes[1] == sizes[2] == "1" and len(second.digits()) == 1)


def write(maze: Maze) -> bytes:
    require_only_walls(maze)
    grid = grid_of(maze)
    digits = grid.tiles.translate(byte_table({WALL: ord("1")}, default=ord("0")))
    text = bytearray(b"0," * (grid.cols - 1) + b"0\n") * grid.rows
    text[::2] = b"".join(grid.without_ring(digits))
    return bytes(text)


fit = Fitter.keep_only_walls
