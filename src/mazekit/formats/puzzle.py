"""Puzzle style: `#` is wall, `.` or a space floor, `S` the start, and `E`, `G` or `X` a goal."""

from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.symbols import SYMBOLS
from mazekit.formats.text.grid import MARGIN_WARNING, TextGrid


def read(chars: TextGrid) -> ParsedMaze:
    expected = "a puzzle maze has '#', '.', 'S', 'E', 'G', 'X' and spaces"
    parsed = chars.parsed(SYMBOLS["puzzle"], expected)
    return parsed.with_warnings([MARGIN_WARNING] if _has_margin(chars) else [])


def _has_margin(chars: TextGrid) -> bool:
    text, cols = chars.text, chars.cols
    sides = (text[:cols], text[-cols:], text[::cols], text[cols - 1 :: cols])
    return "." in text and any(map(str.isspace, sides))
