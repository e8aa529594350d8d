"""CS50's mazes: `#` is wall, a space floor, `A` the start and `B` the goal."""

from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.symbols import SYMBOLS
from mazekit.formats.text.grid import MARGIN_WARNING, TextGrid


def read(chars: TextGrid) -> ParsedMaze:
    warnings = []
    if chars.ragged and chars.text[chars.cols - 1 :: chars.cols].isspace():
        warnings.append(MARGIN_WARNING)
    chars = chars._replace(ragged=None)  # a short row ends in floor
    parsed = chars.parsed(SYMBOLS["cs50"], "a cs50 maze has '#', 'A', 'B' and spaces")
    return parsed.with_warnings(warnings)
