"""CS50's mazes: `#` is wall, a space floor, `A` the start and `B` the goal."""

from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.text.borderless import MARGIN_WARNING, extract_grid
from mazekit.grid import FLOOR, WALL

_TILES = {"#": WALL, **dict.fromkeys(" AB", FLOOR)}


def read(lines: list[str]) -> ParsedMaze:
    chars = extract_grid(lines, "#", _TILES, short_rows=True)
    parsed = chars.parsed(_TILES, "a cs50 maze has '#', 'A', 'B' and spaces", "A", "B")
    empty = [number for number in chars.lines if not lines[number - 1]]
    warnings = [f"line {number} is empty, and is read as a row of floor" for number in empty[:1]]
    has_short_rows = any(len(lines[number - 1]) < chars.cols for number in chars.lines)
    if has_short_rows and chars.text[chars.cols - 1 :: chars.cols].isspace():
        warnings.append(MARGIN_WARNING)
    return parsed.with_warnings(warnings)
