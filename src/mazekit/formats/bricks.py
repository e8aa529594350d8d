"""The `bricks` format: `b` is wall, a space floor and `s` the start. The exit is in the top row."""

from mazekit.formats.draft import Draft
from mazekit.formats.glyphs import Glyphs
from mazekit.formats.page import Page
from mazekit.grid import FLOOR, WALL, Cell

WALLS = "bcBC"  # MazeGen writes some of its walls as `c`
GLYPHS = Glyphs({WALL: "b"}, floor=" ", start="s", goal=" ")
_TILES = {"b": WALL, "c": WALL, " ": FLOOR, "s": FLOOR}


def read(page: Page) -> Draft:
    block = page.block()
    grid = block.grid(_TILES, "a bricks maze has 'b', 's' and spaces")
    exits = [Cell(0, col) for col, mark in enumerate(block.text[: block.cols]) if mark == " "]
    return Draft(grid, block.start("s"), exits, block.place, "s")
