"""A grid of numbers, `0` for floor and `1` for wall, with or without separators."""

from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.symbols import SWAPPED_NUMBERS, SYMBOLS
from mazekit.formats.text.grid import TextGrid
from mazekit.formats.text.header import loose_header_faults
from mazekit.formats.writer import Fitter, require_only_walls
from mazekit.grid import WALL, byte_table
from mazekit.maze import Maze, grid_of


def read(chars: TextGrid) -> ParsedMaze:
    return _read(chars, SYMBOLS["numbers"])._replace(
        alternative=("numbers-swapped", "this file has 0 for wall")
    )


def read_swapped(chars: TextGrid) -> ParsedMaze:
    return _read(chars, SWAPPED_NUMBERS)


def _read(chars: TextGrid, roles: dict[str, str]) -> ParsedMaze:
    parsed = chars.parsed(roles, "a number grid has 0 and 1")
    return parsed._replace(faults=loose_header_faults(chars.heading, chars.rows, chars.cols))


def write(maze: Maze) -> bytes:
    require_only_walls(maze)
    grid = grid_of(maze)
    digits = grid.tiles.translate(byte_table({WALL: ord("1")}, default=ord("0")))
    text = bytearray(b"0," * (grid.cols - 1) + b"0\n") * grid.rows
    text[::2] = b"".join(grid.without_ring(digits))
    return bytes(text)


fit = Fitter.keep_only_walls
