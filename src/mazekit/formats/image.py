"""Images: dark is wall, and a tile is the largest square of pixels that fits."""

import io
import zlib
from contextlib import suppress
from typing import NamedTuple

from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngInfo

from mazekit.errors import MazeError
from mazekit.formats.drawing import Fit, best_fit, count_flaws
from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.pictures.colours import Mark, coloured, find_marks, main_colours
from mazekit.formats.pictures.ends import with_ends
from mazekit.formats.pictures.masks import area, at_least, count_open_squares, grid_from
from mazekit.formats.pictures.outline import separate_doors
from mazekit.formats.pictures.pixels import Pixels, black_and_white, decode, pale_threshold
from mazekit.formats.pictures.tiling import gap_in, tiles_of, without_margin
from mazekit.formats.writer import Fitter
from mazekit.grid import IS_OPEN, WALL, Cell, Grid, byte_table
from mazekit.maze import Maze, grid_of

# Our own PNG files have a text chunk, which holds what the pixels cannot:
#   VERSION ROWS COLS CHECKSUM START GOAL...    with cells as R,C, and - for no start
_CHUNK_KEY, _CHUNK_VERSION = "mazekit", "1"
_ROS_UNKNOWN = 205  # the grey of a robot's map, where it has not looked


class _Tiles(NamedTuple):
    floor: Image.Image  # a mask with a pixel for each tile
    side: float  # of a tile, in pixels
    marks: dict[Cell, bool]  # whether each is green
    warnings: list[str]


def read(data: bytes) -> ParsedMaze:
    return read_detected(data, has_ends=True)


def read_detected(data: bytes, has_ends: bool) -> ParsedMaze:
    """Read a picture as an image, or as a drawing if that is better and no cell has been named."""
    pixels = decode(data)
    chunk = pixels.grey.info.get(_CHUNK_KEY)
    if isinstance(chunk, str) and (parsed := _from_chunk(black_and_white(pixels.grey), chunk)):
        return parsed
    tiles = _tiles(pixels)
    is_plain = not count_open_squares(tiles.floor)
    parsed = with_ends(tiles.floor, tiles.marks) if is_plain else _with_wide_corridors(tiles)
    is_settled = is_plain and (bool(parsed.start and parsed.goals) or count_flaws(tiles.floor) == 0)
    if not (has_ends or is_settled):
        fit = best_fit(pixels.colour())
        if fit and _is_better(fit, tiles, parsed):
            parsed = fit.parsed()
    return parsed.with_warnings(
        (["the start and goal saved in the image no longer fit it"] if chunk else [])
        + ([] if parsed.format else tiles.warnings)
    )


def _is_better(fit: Fit, tiles: _Tiles, parsed: ParsedMaze) -> bool:
    """Say whether a drawing finds other tiles than the image has, or ends that the image lacks."""
    if not fit.tile_side or abs(fit.tile_side - tiles.side) > 0.1 * tiles.side:
        return True
    if fit.floor.size == tiles.floor.size and fit.floor.tobytes() == tiles.floor.tobytes():
        return False
    has_ends = len(fit.marks) == 2 or len(grid_from(fit.floor).border_gaps()) == 2
    return has_ends and (
        fit.has_light_walls or not (parsed.start and parsed.goals) or not fit.flaws
    )


def _with_wide_corridors(tiles: _Tiles) -> ParsedMaze:
    """Keep routes inside the maze, and say so if a tile seems to be less than a corridor."""
    floor, enclosed = tiles.floor, separate_doors(tiles.floor)
    is_fine = tiles.side < 2 and any(tiles.marks) and max(floor.size) > 64
    parsed = with_ends(enclosed or floor, tiles.marks if enclosed or not is_fine else {})
    size = f"the image fits no larger tiles than these {floor.height}x{floor.width}"
    if len(gap := gap_in(floor, 0)) > 1:
        return parsed.with_warnings([f"the gap in the top row is {len(gap)} tiles wide: {size}"])
    return parsed.with_warnings([f"lengths are in pixels: {size}"] if is_fine else [])


def _tiles(pixels: Pixels) -> _Tiles:
    grey, warnings = pixels.grey, []
    colour, marks = _colour_on_floor(pixels.rgb, grey) if pixels.rgb else (None, [])
    if colour:
        grey = grey.copy()
        counts = grey.histogram(ImageChops.invert(colour))
        grey.paste(max(shade for shade, count in enumerate(counts) if count), mask=colour)
    counts = grey.histogram()
    if is_ros_map := counts[_ROS_UNKNOWN] and counts[254] and grey.getcolors(3):
        warnings.append(
            f"the grey {_ROS_UNKNOWN} is read as floor, but in a ROS map it is unknown ground; "
            "paint it black to keep routes out of it"
        )
    threshold = None if is_ros_map else pale_threshold(counts)
    whole = at_least(grey, threshold) if threshold else black_and_white(grey)
    left, top, right, bottom = box = without_margin(whole)
    floor = tiles_of(whole.crop(box), is_blurred=grey.getcolors(2) is None)
    wide, tall = (right - left) / floor.width, (bottom - top) / floor.height
    cells = {
        Cell(int((y - top) / tall), int((x - left) / wide)): mark.is_green
        for mark in marks
        for x, y in [mark.centre]
        if left <= x < right and top <= y < bottom
    }
    return _Tiles(floor, wide, cells, warnings)


def _colour_on_floor(rgb: Image.Image, grey: Image.Image) -> tuple[Image.Image | None, list[Mark]]:
    """Mask the marks and any drawn route, and list the marks. Coloured walls stay out of it."""
    if not (colour := coloured(rgb)).getbbox():
        return None, []
    dark = ImageChops.invert(black_and_white(grey))
    has_grey_walls = 2 * area(ImageChops.subtract(dark, colour)) >= area(
        ImageChops.darker(dark, colour)
    )
    main = list(main_colours(rgb))
    colour = coloured(rgb, apart_from=main[:1] if has_grey_walls else main[:2])
    marks = find_marks(rgb, colour, least=max(min(rgb.size) / 200, 1), most=min(rgb.size) / 4 + 1)
    if not has_grey_walls or len(marks) > 2:
        colour, everywhere = Image.new("L", colour.size), colour
        for mark in marks if len(marks) <= 2 else ():
            colour.paste(everywhere.crop(mark.box), mark.box)
    return colour if 0 < area(colour) < rgb.width * rgb.height else None, marks


def _from_chunk(picture: Image.Image, chunk: str) -> ParsedMaze | None:
    """Read one of our own files, enlarged or not. Give None if it has been drawn on."""
    version, *words = chunk.split() or [""]
    if version.isdecimal() and version != _CHUNK_VERSION:
        raise MazeError(f"this image was written by a newer mazekit, in format {version[:9]}")
    with suppress(ValueError):  # a MazeError is one
        rows, cols, checksum, start, *goals = words
        if not (0 < int(rows) <= picture.height and 0 < int(cols) <= picture.width):
            return None
        grid = grid_from(picture.resize((int(cols), int(rows)), Image.Resampling.NEAREST))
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
