"""Puzzle style: `#` is wall, `.` or a space floor, `S` the start, and `E`, `G` or `X` a goal."""

from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.text.borderless import MARGIN_WARNING, extract_grid, row_indexes
from mazekit.formats.text.grid import TextGrid
from mazekit.grid import FLOOR, WALL

_TILES = {"#": WALL, **dict.fromkeys(". SEGX", FLOOR)}


def read(lines: list[str]) -> ParsedMaze:
    chars = extract_grid(_without_stray_spaces(lines), "#", _TILES)
    expected = "a puzzle maze has '#', '.', 'S', 'E', 'G', 'X' and spaces"
    parsed = chars.parsed(_TILES, expected, "S", "EGX")
    return parsed.with_warnings([MARGIN_WARNING] if _has_margin(chars) else [])


def _without_stray_spaces(lines: list[str]) -> list[str]:
    """Where the floor is dots, spaces that would only make the rows ragged are not floor."""
    rows = [lines[index] for index in row_indexes(lines, _TILES)]
    if len(set(map(len, rows))) > 1 and len({len(row.rstrip()) for row in rows} - {0}) == 1:
        text = "".join(map(str.strip, rows))
        if "." in text and " " not in text:
            return [line.rstrip() for line in lines]
    return lines


def _has_margin(chars: TextGrid) -> bool:
    text, cols = chars.text, chars.cols
    sides = (text[:cols], text[-cols:], text[::cols], text[cols - 1 :: cols])
    return "." in text and any(map(str.isspace, sides))
