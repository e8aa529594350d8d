"""Pacman layouts: `%` is wall and `P` the start. Food becomes treasure, and ghosts monsters."""

from mazekit.formats.bare import cut_out
from mazekit.formats.parsed import ParsedMaze
from mazekit.grid import FLOOR, MONSTER, WALL

_FOOD = FLOOR + 1  # treasure worth 1
_TILES = {"%": WALL, ".": _FOOD, **dict.fromkeys(" Po", FLOOR), **dict.fromkeys("G1234", MONSTER)}
_EXPECTED = "a pacman layout has '%', 'P', '.', 'o', 'G', '1' to '4' and spaces"


def read(lines: list[str]) -> ParsedMaze:
    block = cut_out(lines, "%", _TILES)
    if block.text.count(".") == 1:  # a search problem, and the dot is its goal
        return block.parsed({**_TILES, ".": FLOOR}, _EXPECTED, "P", ".")
    return block.parsed(_TILES, _EXPECTED, "P")
