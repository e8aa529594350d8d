"""The `bricks` format: `b` is wall, a space floor and `s` the start. The exit is in the top row."""

from mazekit.formats.bare import cut_out
from mazekit.formats.draft import Draft
from mazekit.formats.glyphs import Glyphs
from mazekit.grid import FLOOR, WALL, Cell

GLYPHS = Glyphs({WALL: "b"}, floor=" ", start="s", goal=" ")
_TILES = {"b": WALL, "c": WALL, " ": FLOOR, "s": FLOOR}  # MazeGen writes some of its walls as `c`


def read(lines: list[str]) -> Draft:
    block = cut_out(lines, "bcBC", _TILES)
    draft = block.draft(_TILES, "a bricks maze has 'b', 's' and spaces", "s")
    exits = [Cell(0, col) for col, mark in enumerate(block.text[: block.cols]) if mark == " "]
    return draft._replace(goals=exits, start_mark="s")
