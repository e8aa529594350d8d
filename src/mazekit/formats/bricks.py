"""The `bricks` format: `b` is wall, a space floor and `s` the start. The exit is in the top row."""

from mazekit.formats.bare import cut_out
from mazekit.formats.glyphs import Glyphs
from mazekit.formats.parsed import ParsedMaze
from mazekit.grid import FLOOR, WALL, Cell

GLYPHS = Glyphs({WALL: "b"}, floor=" ", start="s", goal=" ")
_TILES = {"b": WALL, "c": WALL, " ": FLOOR, "s": FLOOR}  # MazeGen writes some of its walls as `c`


def read(lines: list[str]) -> ParsedMaze:
    block = cut_out(lines, "bcBC", _TILES)
    parsed = block.parsed(_TILES, "a bricks maze has 'b', 's' and spaces", "s")
    exits = [Cell(0, col) for col, mark in enumerate(block.text[: block.cols]) if mark == " "]
    return parsed._replace(goals=exits, start_mark="s")
