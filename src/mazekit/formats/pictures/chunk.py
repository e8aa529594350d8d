"""The text chunk in which our own PNG files carry their maze.

    1 ROWS COLS CHECKSUM START GOAL...      cells are R,C, and - is no start
    2 CHECKSUM MAZE

In version 1 the picture has a pixel for each cell, and the checksum is of its walls. In version 2
it is a drawing, and the checksum is of its RGB pixels. MAZE is our JSON, deflated and in Base64.
"""

import zlib
from base64 import b64decode, b64encode
from contextlib import suppress

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from mazekit.errors import MazeError
from mazekit.formats.arrays import as_json, read_json
from mazekit.formats.parsed import ParsedMaze, Request
from mazekit.grid import IS_OPEN, MAX_CELLS, Grid
from mazekit.maze import Maze

KEY = "mazekit"
_BLACK_AND_WHITE = {0, 255, (0, 0, 0), (255, 255, 255)}
_LONGEST = 60 << 20  # Pillow refuses a file with more than 64 MiB of text


def for_cells(maze: Maze, picture: Image.Image) -> PngInfo:
    """Make the chunk of a black and white `picture` with a pixel for each cell."""
    checksum = _checksum(picture.convert("L").tobytes().translate(IS_OPEN))
    return _chunk(1, maze.rows, maze.cols, checksum, maze.start or "-", *maze.goals)


def for_drawing(maze: Maze, picture: Image.Image) -> PngInfo:
    """Make the chunk of any RGB `picture` of the maze."""
    packed = b64encode(zlib.compress(as_json(maze), 1)).decode()
    return _chunk(2, _checksum(picture.tobytes()), packed)


def maze_in(picture: Image.Image) -> ParsedMaze | None:
    """Give the maze in a picture's chunk, or None if there is none or the pixels have changed."""
    version, *words = str(picture.info.get(KEY, "")).split() or [""]
    if version.isdecimal() and version not in ("1", "2"):
        raise MazeError(f"this image was written by a newer mazekit, in format {version[:9]}")
    with suppress(ValueError, IndexError, zlib.error):  # a MazeError is a ValueError
        if version == "2" and _checksum(picture.convert("RGB").tobytes()) == words[0]:
            text = zlib.decompressobj().decompress(b64decode(words[1]), 5 * MAX_CELLS).decode()
            return read_json([text], Request())._replace(format="image", legend=None)
        rows, cols, checksum, start, *goals = int(words[0]), int(words[1]), *words[2:]
        tiles = _enlarged_tiles(picture, rows, cols) if version == "1" else None
        if tiles and _checksum(tiles) == checksum:
            cells = [[*map(int, it.split(","))] for it in (start, *goals) if it != "-"]
            grid = Grid.from_tiles(rows, cols, tiles)
            maze = Maze(grid, None if start == "-" else cells.pop(0), cells)
            return ParsedMaze(grid, maze.start, maze.goals, format="image")
    return None


def _enlarged_tiles(picture: Image.Image, rows: int, cols: int) -> bytes | None:
    """Read a picture of `rows` by `cols` cells, unless a cell is not all black or all white."""
    colours = {colour for _, colour in picture.getcolors(2) or [(0, None)]}
    if rows > picture.height or cols > picture.width or not colours <= _BLACK_AND_WHITE:
        return None
    cells = picture if picture.mode == "L" else picture.convert("L")
    if cells.size != (cols, rows):
        pixels, cells = cells.tobytes(), cells.resize((cols, rows), Image.Resampling.NEAREST)
        if cells.resize(picture.size, Image.Resampling.NEAREST).tobytes() != pixels:
            return None
    return cells.tobytes().translate(IS_OPEN)


def _chunk(*words: object) -> PngInfo:
    chunks = PngInfo()
    if len(text := " ".join(map(str, words))) <= _LONGEST:
        chunks.add_text(KEY, text)
    return chunks


def _checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"
