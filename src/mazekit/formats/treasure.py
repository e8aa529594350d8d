"""The `treasure` format: a `rows cols` header, then `#`, `.`, digits, `m` and the player `p`."""

from collections.abc import Iterator

from mazekit.errors import MazeError
from mazekit.formats.bare import bare_block
from mazekit.formats.glyphs import Glyphs
from mazekit.formats.header import find_header
from mazekit.formats.page import Page
from mazekit.formats.parsed import ParsedMaze
from mazekit.grid import FLOOR, MONSTER, TREASURES, WALL
from mazekit.maze import Maze, grid_of, require_safe_start

_MARKS = {WALL: "#", FLOOR: ".", MONSTER: "m", **{t: str(worth) for t, worth in TREASURES.items()}}
GLYPHS = Glyphs(_MARKS, floor=".", start="p", goal=".")
_TILES = {"p": FLOOR, **{mark: tile for tile, mark in _MARKS.items()}}
_EXPECTED = "a treasure maze has '.' for floor, and '#', '1' to '9', 'm' and 'p'"


def read(lines: list[str]) -> ParsedMaze:
    page = Page(lines, "#")
    header = find_header(page.heading())
    if not page.sample and header:
        size = f"{header.rows}x{header.cols}"
        raise header.error(f"the header says {size}, but no rows of a maze follow it")
    block = page.walled_block() if page.sample else bare_block(lines, _TILES)
    parsed = block.parsed(_TILES, _EXPECTED, "p")
    misfit = header.faults(block.rows, block.cols) if header else []
    maze = Maze(parsed.grid, parsed.start)
    return parsed._replace(
        start_mark="p",
        faults=[*misfit, *_border_faults(maze)],
        start_faults=[*parsed.start_faults, *_start_faults(maze)],
    )


def check(maze: Maze) -> None:
    """Refuse a maze that breaks a rule of the treasure problem."""
    for fault in (*_border_faults(maze), *_start_faults(maze)):
        raise fault


def _border_faults(maze: Maze) -> Iterator[MazeError]:
    if gaps := grid_of(maze).border_gaps():
        yield MazeError(f"a hole in the border at {gaps[0]}; it must be all wall", cell=gaps[0])


def _start_faults(maze: Maze) -> Iterator[MazeError]:
    if maze.start:
        try:
            require_safe_start(maze)
        except MazeError as fault:
            yield fault
