"""The `goal` format: `#` is wall, a space floor, `S` the start and `X` the goal."""

from mazekit.formats.draft import Draft
from mazekit.formats.glyphs import Glyphs
from mazekit.formats.page import Page
from mazekit.grid import FLOOR, WALL

WALLS = "#"
GLYPHS = Glyphs({WALL: "#"}, floor=" ", start="S", goal="X")
_TILES = {"#": WALL, " ": FLOOR, "S": FLOOR, "X": FLOOR}


def read(page: Page) -> Draft:
    block = page.block()
    grid = block.grid(_TILES, "a goal maze has '#', 'S', 'X' and spaces")
    return Draft(grid, block.start("S"), block.find("X"), block.place, "S")
