"""A picture's start and goal: its two marks, or else the gaps in its border."""

from collections.abc import Mapping

from PIL import Image

from mazekit.formats.gaps import with_gaps_as_ends
from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.pictures.masks import grid_from
from mazekit.formats.pictures.tiling import gap_in
from mazekit.grid import Cell


def with_ends(floor: Image.Image, marks: Mapping[Cell, bool]) -> ParsedMaze:
    """Make a maze of a mask of tiles. `marks` says of each marked cell whether it is green."""
    grid = grid_from(floor)
    top, bottom = gap_in(floor, 0), gap_in(floor, grid.rows - 1) if grid.rows > 1 else range(0)
    start = Cell(0, top[len(top) // 2]) if top else None
    parsed = ParsedMaze(grid, start, [Cell(grid.rows - 1, col) for col in bottom])
    if len(marks) != 2 or not all(map(floor.getpixel, ((col, row) for row, col in marks))):
        return parsed if bool(top) == bool(bottom) else with_gaps_as_ends(parsed, None, None)
    start, goal = sorted(marks, key=lambda cell: (not marks[cell], cell))
    note = f"the two coloured marks are the ends: start {start}, goal {goal}"
    return ParsedMaze(grid, start, [goal], notes=[note])
