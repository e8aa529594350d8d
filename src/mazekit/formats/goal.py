"""The `goal` format: `#` is wall, a space floor, `S` the start and `X` the goal."""

from mazekit.formats.bare import cut_out
from mazekit.formats.glyphs import Glyphs
from mazekit.formats.parsed import ParsedMaze
from mazekit.grid import FLOOR, WALL

GLYPHS = Glyphs({WALL: "#"}, floor=" ", start="S", goal="X")
_TILES = {"#": WALL, " ": FLOOR, "S": FLOOR, "X": FLOOR}


def read(lines: list[str]) -> ParsedMaze:
    block = cut_out(lines, "#", _TILES)
    parsed = block.parsed(_TILES, "a goal maze has '#', 'S', 'X' and spaces", "S", "X")
    return parsed._replace(start_mark="S")
