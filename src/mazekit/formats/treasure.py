"""The `treasure` format: a `rows cols` header, then `#`, `.`, digits, `m` and the player `p`."""

import re
from typing import NamedTuple

from mazekit.errors import MazeError
from mazekit.formats.block import Block
from mazekit.formats.draft import Draft
from mazekit.formats.glyphs import Glyphs
from mazekit.formats.page import Page
from mazekit.grid import FLOOR, MONSTER, TREASURES, WALL, require_size
from mazekit.maze import Maze, grid_of, require_safe_start

WALLS = "#"
_MARKS = {WALL: "#", FLOOR: ".", MONSTER: "m", **{t: str(worth) for t, worth in TREASURES.items()}}
GLYPHS = Glyphs(_MARKS, floor=".", start="p", goal=".")
_TILES = {"p": FLOOR, **{mark: tile for tile, mark in _MARKS.items()}}

_NUMBER = "([0-9]{1,99})"
_SIZE = re.compile(rf"\s*{_NUMBER}(?:\s*[,;xX\xd7]\s*|\s+){_NUMBER}(?:\s*|\s\s+\D.*)")
_ONLY_NUMBERS = re.compile(r"[-+.,;xX\xd7\s]*[0-9][-+.,;xX\xd7\s0-9]*")


class Header(NamedTuple):
    rows: int
    cols: int
    line: int
    column: int


def read(page: Page) -> Draft:
    header = find_header(page)
    if not page.sample and header:
        cause = f"the header says {header.rows}x{header.cols}, but no rows of a maze follow it"
        raise MazeError(cause, line=header.line, column=header.column)
    block = page.walled_block() if page.sample else page.bare_block()
    grid = block.grid(_TILES, "a treasure maze has '#', '.', '1' to '9', 'm' and 'p'")
    if header:
        _check_header(header, block)
    return Draft(grid, block.start("p"), (), block.place, "p", check)


def check(maze: Maze) -> None:
    """Refuse a maze that breaks a rule of the treasure problem."""
    if gaps := grid_of(maze).border_gaps():
        raise MazeError(f"a hole in the border at {gaps[0]}; it must be all wall", cell=gaps[0])
    require_safe_start(maze)


def find_header(page: Page) -> Header | None:
    """Read the size above the maze, if there is one, and refuse one that is past the limit."""
    numeric = [
        (number, line)
        for number, line in page.heading()
        if _SIZE.fullmatch(line) or _ONLY_NUMBERS.fullmatch(line)
    ]
    if not numeric:
        return None
    for parts in (numeric[-1:], numeric[-2:]):  # on one line, or split over two
        number, line = parts[0]
        if size := _SIZE.fullmatch(" ".join(text for _, text in parts)):
            return _header(Header(int(size[1]), int(size[2]), number, size.start(1) + 1))
    number, line = numeric[-1]
    cause = f"the header must be two whole numbers, 'rows cols', not {line.strip()[:40]!r}"
    raise MazeError(cause, line=number, column=len(line) - len(line.lstrip()) + 1)


def _header(header: Header) -> Header:
    try:
        require_size(header.rows, header.cols)
    except MazeError as error:
        error.line, error.column = header.line, header.column
        raise
    return header


def _check_header(header: Header, block: Block) -> None:
    if (header.rows, header.cols) == (block.rows, block.cols):
        return
    cause = (
        f"the header says {header.rows} rows and {header.cols} columns, "
        f"but the grid has {block.rows} and {block.cols}"
    )
    if (header.cols, header.rows) == (block.rows, block.cols):
        cause += "; the two look swapped"
    raise MazeError(cause, line=header.line, column=header.column)
