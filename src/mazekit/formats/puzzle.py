"""Puzzle style: `#` is wall, `.` or a space floor, `S` the start, and `E`, `G` or `X` a goal."""

from mazekit.formats.bare import MARGIN_WARNING, bare_places, cut_out
from mazekit.formats.block import TextGrid
from mazekit.formats.parsed import ParsedMaze
from mazekit.grid import FLOOR, WALL

_TILES = {"#": WALL, **dict.fromkeys(". SEGX", FLOOR)}


def read(lines: list[str]) -> ParsedMaze:
    block = cut_out(_without_stray_spaces(lines), "#", _TILES)
    expected = "a puzzle maze has '#', '.', 'S', 'E', 'G', 'X' and spaces"
    parsed = block.parsed(_TILES, expected, "S", "EGX")
    return parsed.warning_of([MARGIN_WARNING] if _has_margin(block) else [])


def _without_stray_spaces(lines: list[str]) -> list[str]:
    """Where the floor is dots, spaces that would only make the rows ragged are not floor."""
    rows = [lines[place] for place in bare_places(lines, _TILES)]
    if len(set(map(len, rows))) > 1 and len({len(row.rstrip()) for row in rows} - {0}) == 1:
        text = "".join(map(str.strip, rows))
        if "." in text and " " not in text:
            return [line.rstrip() for line in lines]
    return lines


def _has_margin(block: TextGrid) -> bool:
    text, cols = block.text, block.cols
    sides = (text[:cols], text[-cols:], text[::cols], text[cols - 1 :: cols])
    return "." in text and any(map(str.isspace, sides))
