"""CS50's mazes: `#` is wall, a space floor, `A` the start and `B` the goal."""

from mazekit.formats.bare import MARGIN_WARNING, cut_out
from mazekit.formats.parsed import ParsedMaze
from mazekit.grid import FLOOR, WALL

_TILES = {"#": WALL, **dict.fromkeys(" AB", FLOOR)}


def read(lines: list[str]) -> ParsedMaze:
    block = cut_out(lines, "#", _TILES, short_rows=True)
    parsed = block.parsed(_TILES, "a cs50 maze has '#', 'A', 'B' and spaces", "A", "B")
    empty = [number for number in block.lines if not lines[number - 1]]
    warnings = [f"line {number} is empty, and is read as a row of floor" for number in empty[:1]]
    has_short_rows = any(len(lines[number - 1]) < block.cols for number in block.lines)
    if has_short_rows and block.text[block.cols - 1 :: block.cols].isspace():
        warnings.append(MARGIN_WARNING)
    return parsed.warning_of(warnings)
