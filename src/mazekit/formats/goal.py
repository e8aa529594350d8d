"""The `goal` format: `#` is wall, a space floor, `S` the start and `X` the goal."""

from mazekit.formats.bare import cut_out
from mazekit.formats.draft import Draft
from mazekit.formats.glyphs import Glyphs
from mazekit.grid import FLOOR, WALL

GLYPHS = Glyphs({WALL: "#"}, floor=" ", start="S", goal="X")
_TILES = {"#": WALL, " ": FLOOR, "S": FLOOR, "X": FLOOR}


def read(lines: list[str]) -> Draft:
    block = cut_out(lines, "#", _TILES)
    draft = block.draft(_TILES, "a goal maze has '#', 'S', 'X' and spaces", "S", "X")
    return draft._replace(start_mark="S")
