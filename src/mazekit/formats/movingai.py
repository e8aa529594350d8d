"""MovingAI's benchmark maps: a header of four lines, then a character for each tile."""

import re

from mazekit.errors import MazeError
from mazekit.formats.glyphs import Glyphs, draw
from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.text.grid import TextGrid, indent_of, most_common, ragged_error
from mazekit.formats.text.header import Header
from mazekit.formats.writer import Fitter, require_only_walls
from mazekit.grid import WALL, require_size
from mazekit.maze import Maze

_GLYPHS = Glyphs({WALL: "@"}, floor=".", start=".", goal=".")
_SYMBOLS = {"wall": "@OTW", "floor": ".GS"}


def read(lines: list[str]) -> ParsedMaze:
    below = next((n for n, line in enumerate(lines, 1) if line.strip().lower() == "map"), None)
    if below is None:
        raise MazeError("a movingai header ends with the line 'map', and there is none")
    (rows, line), (cols, _) = _size("height", lines[:below]), _size("width", lines[:below])
    header = Header(rows, cols, line, indent_of(lines[line - 1]) + 1).within_limit()
    chars = _text_grid(lines, below)
    parsed = chars.parsed(_SYMBOLS, "a movingai map has '.', 'G', 'S', '@', 'O', 'T' and 'W'")
    water = chars.text.count("W") + chars.text.count("w")
    return parsed._replace(
        faults=header.faults(chars.rows, chars.cols),
        warnings=[f"water ('W') is read as wall: {water} of the tiles"] if water else [],
    )


def _size(name: str, heading: list[str]) -> tuple[int, int]:
    """Give the height or the width, and the number of its line."""
    for number, line in reversed(list(enumerate(heading, 1))):
        if size := re.fullmatch(rf"\s*{name}\s+([0-9]{{1,99}})\s*", line, re.IGNORECASE):
            return int(size[1]), number
    raise MazeError(f"the header needs a line like '{name} 32' above this one", line=len(heading))


def _text_grid(lines: list[str], below: int) -> TextGrid:
    # A space is no tile here, so a margin can go although no wall runs round the map.
    numbers = [number for number, line in enumerate(lines[below:], below + 1) if line.strip()]
    if not numbers:
        raise MazeError("no rows of a map follow the header", line=below)
    rows = [lines[number - 1].strip() for number in numbers]
    cols = most_common(map(len, rows))
    require_size(len(rows), cols)
    for number, row in zip(numbers, rows, strict=True):
        if len(row) != cols:
            column = indent_of(lines[number - 1]) + min(len(row), cols) + 1
            raise ragged_error(len(row), cols, number, column)
    indent = indent_of(lines[numbers[0] - 1])
    return TextGrid("".join(rows), cols, lambda cell: (numbers[cell[0]], indent + cell[1] + 1))


def write(maze: Maze) -> bytes:
    require_only_walls(maze)
    header = f"type octile\nheight {maze.rows}\nwidth {maze.cols}\nmap\n"
    return (header + draw(maze, _GLYPHS)).encode()


fit = Fitter.keep_only_walls
