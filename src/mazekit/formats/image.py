"""Images: dark is wall, and the gaps in the top and bottom rows are the start and the goal."""

import io
import math
import re
import zlib
from contextlib import suppress

from PIL import Image, ImageChops, ImageOps
from PIL.PngImagePlugin import PngInfo

from mazekit.errors import MazeError
from mazekit.formats.draft import Draft
from mazekit.formats.pixels import black_and_white, decode
from mazekit.grid import IS_OPEN, WALL, Cell, Grid, byte_table
from mazekit.maze import Maze, grid_of

# Our own PNG files carry a note of what the pixels cannot say:
#   VERSION ROWS COLS CHECKSUM START GOAL...    with cells as R,C, and - for no start
_NOTE_KEY, _NOTE_VERSION = "mazekit", "1"
_ONE_GAP = re.compile(rb"\0+([^\0]+)\0+")
_NEAREST = Image.Resampling.NEAREST


def read(data: bytes) -> Draft:
    grey = decode(data)
    picture, note = black_and_white(grey), grey.info.get(_NOTE_KEY)
    if isinstance(note, str) and (draft := _as_noted(picture, note)):
        return draft
    warnings = ["the start and goal saved in the image no longer fit it"] if note else []
    picture = _without_margin(picture)
    tiles = _shrink_exactly(picture)
    if tiles.size == picture.size and grey.getcolors(2) is None:
        tiles = _shrink_blurred(picture)
    grid = _grid(tiles)
    start, goal = _gap(tiles, 0), _gap(tiles, grid.rows - 1) if grid.rows > 1 else range(0)
    if len(start) > 1:
        warnings.append(
            f"the gap in the top row is {len(start)} tiles wide, since the image fits no tile "
            f"larger than {picture.width // tiles.width}x{picture.width // tiles.width} pixels"
        )
    return Draft(
        grid,
        Cell(0, start[len(start) // 2]) if start else None,
        [Cell(grid.rows - 1, col) for col in goal],
        warnings=warnings,
    )


def _grid(tiles: Image.Image) -> Grid:
    return Grid.from_tiles(tiles.height, tiles.width, tiles.tobytes().translate(IS_OPEN))


def _gap(picture: Image.Image, row: int) -> range:
    """Give the columns of a row's gap, or none unless the row is a wall with just one."""
    gap = _ONE_GAP.fullmatch(picture.crop((0, row, picture.width, row + 1)).tobytes())
    return range(*gap.span(1)) if gap else range(0)


def _without_margin(picture: Image.Image) -> Image.Image:
    """Crop to the wall round the maze. With no such wall, light at the edges is floor."""
    inner = picture.crop(ImageOps.invert(picture).getbbox())
    sides = (inner.crop((col, 0, col + 1, inner.height)) for col in (0, inner.width - 1))
    gaps = (_gap(inner, row) for row in (0, inner.height - 1))
    is_walled = all(0 < 2 * len(gap) < inner.width for gap in gaps)
    return inner if is_walled and not any(side.getbbox() for side in sides) else picture


def _tile_sizes(picture: Image.Image) -> list[int]:
    """List the sizes above 1 that divide both sides, the largest first."""
    common = math.gcd(*picture.size)
    return [size for size in range(common, 1, -1) if common % size == 0]


def _shrink(picture: Image.Image, size: int) -> Image.Image:
    return picture.resize((picture.width // size, picture.height // size), _NEAREST)


def _misfits(picture: Image.Image, tiles: Image.Image) -> int:
    """Count the pixels that differ from their tile."""
    return ImageChops.difference(picture, tiles.resize(picture.size, _NEAREST)).histogram()[255]


def _shrink_exactly(picture: Image.Image) -> Image.Image:
    """Make a pixel of each tile, taking the largest squares that are all one colour."""
    failed: list[int] = []
    for size in reversed(_tile_sizes(picture)):
        if any(size % smaller == 0 for smaller in failed):
            continue
        while math.gcd(*picture.size) % size == 0:
            if _misfits(picture, tiles := _shrink(picture, size)):
                break
            picture = tiles
        failed.append(size)
    return picture


def _shrink_blurred(picture: Image.Image) -> Image.Image:
    """Do the same for a smoothed enlargement, whose tiles have lost their corners."""
    counts = picture.histogram()
    for size in _tile_sizes(picture):
        tiles = _shrink(picture, size)
        is_near = 6 * _misfits(picture, tiles) <= min(counts[0], counts[255])
        if is_near and not any(picture.reduce(size).histogram()[112:144]):  # no tile is half dark
            return tiles
    return picture


def _as_noted(picture: Image.Image, note: str) -> Draft | None:
    """Read one of our own files, enlarged or not. Give None if it has been drawn on."""
    version, *words = note.split() or [""]
    if version.isdecimal() and version != _NOTE_VERSION:
        raise MazeError(f"this image was written by a newer mazekit, in format {version[:9]}")
    with suppress(ValueError):  # a MazeError is one
        rows, cols, checksum, start, *goals = words
        if not (0 < int(rows) <= picture.height and 0 < int(cols) <= picture.width):
            return None
        grid = _grid(picture.resize((int(cols), int(rows)), _NEAREST))
        if _checksum(grid) == checksum:
            maze = Maze(grid, None if start == "-" else _cell(start), map(_cell, goals))
            return Draft(grid, maze.start, maze.goals)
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
    words = (_NOTE_VERSION, grid.rows, grid.cols, _checksum(grid), maze.start or "-", *maze.goals)
    notes, file = PngInfo(), io.BytesIO()
    notes.add_text(_NOTE_KEY, " ".join(map(str, words)))
    picture.convert("1", dither=Image.Dither.NONE).save(file, "PNG", pnginfo=notes)
    return file.getvalue()
