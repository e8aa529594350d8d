"""Drawing a maze in the characters of a format."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from mazekit.grid import Cell, byte_table
from mazekit.maze import Maze, grid_of


class Glyphs(NamedTuple):
    """A format's character for each tile, and for the two ends. `floor` stands in for the rest."""

    tiles: Mapping[int, str]
    floor: str
    start: str
    goal: str


def draw(maze: Maze, glyphs: Glyphs, marks: Iterable[tuple[Cell, str]] = ()) -> str:
    """Draw the tiles, then `marks` over them, then the ends."""
    grid = grid_of(maze)
    codes = {tile: ord(glyph) for tile, glyph in glyphs.tiles.items()}
    canvas = bytearray(grid.tiles.translate(byte_table(codes, ord(glyphs.floor))))
    goals = [(goal, glyphs.goal) for goal in maze.goals]
    for layer in (marks, goals, [(maze.start, glyphs.start)] if maze.start else []):
        for cell, glyph in layer:
            canvas[grid.index_of(cell)] = ord(glyph)
    return b"\n".join([*grid.without_ring(canvas), b""]).decode("ascii")
