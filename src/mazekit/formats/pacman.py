"""Pacman layouts: `%` is wall and `P` the start. Food becomes treasure, and ghosts monsters."""

from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.symbols import SYMBOLS
from mazekit.formats.text.grid import TextGrid
from mazekit.grid import FLOOR

_FOOD = FLOOR + 1  # treasure worth 1
_EXPECTED = "a pacman layout has '%', 'P', '.', 'o', 'G', '1' to '4' and spaces"


def read(chars: TextGrid) -> ParsedMaze:
    if chars.text.count(".") == 1:  # a search problem, and the dot is its goal
        return chars.parsed({**SYMBOLS["pacman"], "goal": "."}, _EXPECTED)
    return chars.parsed(SYMBOLS["pacman"], _EXPECTED, {".": _FOOD})
