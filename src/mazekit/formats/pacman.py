"""Pacman layouts: `%` is wall and `P` the start. Food becomes treasure, and ghosts monsters."""

from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.text.borderless import extract_grid
from mazekit.grid import FLOOR, MONSTER, WALL

_FOOD = FLOOR + 1  # treasure worth 1
_TILES = {"%": WALL, ".": _FOOD, **dict.fromkeys(" Po", FLOOR), **dict.fromkeys("G1234", MONSTER)}
_EXPECTED = "a pacman layout has '%', 'P', '.', 'o', 'G', '1' to '4' and spaces"


def read(lines: list[str]) -> ParsedMaze:
    chars = extract_grid(lines, "%", _TILES)
    if chars.text.count(".") == 1:  # a search problem, and the dot is its goal
        return chars.parsed({**_TILES, ".": FLOOR}, _EXPECTED, "P", ".")
    return chars.parsed(_TILES, _EXPECTED, "P")
