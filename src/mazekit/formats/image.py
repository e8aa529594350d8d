"""Images: dark is wall, and the gaps in the top and bottom rows are the start and the goal."""

import io
import zlib
from contextlib import suppress

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from mazekit.errors import MazeError
from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.pixels import black_and_white, decode
from mazekit.formats.tiling import gap_in, tiles_of
from mazekit.formats.writer import Fitter
from mazekit.grid import IS_OPEN, WALL, Cell, Grid, byte_table
from mazekit.maze import Maze, grid_of

# Our own PNG files have a text chunk, which holds what the pixels cannot:
#   VERSION ROWS COLS CHECKSUM START GOAL...    with cells as R,C, and - for no start
_CHUNK_KEY, _CHUNK_VERSION = "mazekit", "1"


def read(data: bytes) -> ParsedMaze:
    grey = decode(data)
    picture, chunk = black_and_white(grey), grey.info.get(_CHUNK_KEY)
    if isinstance(chunk, str) and (parsed := _from_chunk(picture, chunk)):
        return parsed
    warnings = ["the start and goal saved in the image no longer fit it"] if chunk else []
    tiles = tiles_of(picture, is_blurred=grey.getcolors(2) is None)
    grid = _grid(tiles)
    start, goal = gap_in(tiles, 0), gap_in(tiles, grid.rows - 1) if grid.rows > 1 else range(0)
    if len(start) > 1:
        warnings.append(
            f"the gap in the top row is {len(start)} tiles wide: the image fits no larger tiles "
            f"than these {grid.rows}x{grid.cols}"
        )
    return ParsedMaze(
        grid,
        Cell(0, start[len(start) // 2]) if start else None,
        [Cell(grid.rows - 1, col) for col in goal],
        warnings=warnings,
    )


def _grid(tiles: Image.Image) -> Grid:
    return Grid.from_tiles(tiles.height, tiles.width, tiles.tobytes().translate(IS_OPEN))


def _from_chunk(picture: Image.Image, chunk: str) -> ParsedMaze | None:
    """Read one of our own files, enlarged or not. Give None if it has been drawn on."""
    version, *words = chunk.split() or [""]
    if version.isdecimal() and version != _CHUNK_VERSION:
        raise MazeError(f"this image was written by a newer mazekit, in format {version[:9]}")
    with suppress(ValueError):  # a MazeError is one
        rows, cols, checksum, start, *goals = words
        if not (0 < int(rows) <= picture.height and 0 < int(cols) <= picture.width):
            return None
        grid = _grid(picture.resize((int(cols), int(rows)), Image.Resampling.NEAREST))
        if _checksum(grid) == checksum:
            maze = Maze(grid, None if start == "-" else _cell(start), map(_cell, goals))
            return ParsedMaze(grid, maze.start, maze.goals)
    return None


def _cell(word: str) -> list[int]:
    return [int(number) for number in word.split(",")]


def _checksum(grid: Grid) -> str:
    return f"{zlib.crc32(b''.join(grid.without_ring(grid.tiles.translate(IS_OPEN)))):08x}"


def write(maze: Maze) -> bytes:
    """Make a black and white PNG with one pixel a tile."""
    grid = grid_of(maze)
    shades = b"".join(grid.without_ring(grid.tiles.translate(byte_table({WALL: 0}, default=255))))
    picture = Image.frombytes("L", (grid.cols, grid.rows), shades)
    words = (_CHUNK_VERSION, grid.rows, grid.cols, _checksum(grid), maze.start or "-", *maze.goals)
    chunks, file = PngInfo(), io.BytesIO()
    chunks.add_text(_CHUNK_KEY, " ".join(map(str, words)))
    picture.convert("1", dither=Image.Dither.NONE).save(file, "PNG", pnginfo=chunks)
    return file.getvalue()


fit = Fitter.drop_contents
