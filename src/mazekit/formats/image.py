"""Images: dark is wall, and a tile is the largest square of pixels that fits."""

import io
import zlib
from contextlib import suppress
from typing import NamedTuple

from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngInfo

from mazekit.errors import MazeError
from mazekit.formats.drawing import Fit, best_fit
from mazekit.formats.gaps import with_gaps_as_ends
from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.pictures.colours import coloured, main_colours
from mazekit.formats.pictures.ends import with_ends
from mazekit.formats.pictures.flaws import count_flaws
from mazekit.formats.pictures.marks import Mark, find_marks, only_marks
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

    @property
    def has_narrow_corridors(self) -> bool:
        """Whether most of the floor is one tile wide."""
        return 3 * count_open_squares(self.floor) < area(self.floor)


def read(data: bytes) -> ParsedMaze:
    return read_detected(data, has_ends=True)


def read_detected(data: bytes, has_ends: bool) -> ParsedMaze:
    """Read a picture as an image, or as a drawing if that is better and no cell has been named."""
    pixels = decode(data)
    chunk = pixels.grey.info.get(_CHUNK_KEY)
    if isinstance(chunk, str) and (parsed := _from_chunk(black_and_white(pixels.grey), chunk)):
        return parsed
    tiles = _tiles(pixels)
    parsed = _as_image(tiles)
    if has_ends:
        parsed = parsed._replace(notes=[])  # they tell of ends that the caller has replaced
    elif not _is_settled(tiles, parsed) and (fit := best_fit(pixels.colour())):
        parsed = _as_drawing(fit) if _is_better(fit, tiles, parsed) else parsed
    stale = ["the start and goal saved in the image no longer fit it"] if chunk else []
    return parsed.with_warnings(stale)


def _is_settled(tiles: _Tiles, parsed: ParsedMaze) -> bool:
    """Say whether the image is so plainly a maze that no drawing need be tried."""
    if count_open_squares(tiles.floor):
        return False
    return bool(parsed.start and parsed.goals) or count_flaws(tiles.floor) == 0


def _is_better(fit: Fit, tiles: _Tiles, parsed: ParsedMaze) -> bool:
    """Say whether a drawing finds other tiles than the image has, or ends that the image lacks."""
    if fit.bands.has_rooms or abs(fit.bands.corridor - tiles.side) > 0.1 * tiles.side:
        return fit.is_convincing or not tiles.has_narrow_corridors
    if (fit.floor.size, fit.floor.tobytes()) == (tiles.floor.size, tiles.floor.tobytes()):
        return len(fit.marks) == 2 != len(tiles.marks)
    has_ends = len(fit.marks) == 2 or len(grid_from(fit.floor).border_gaps()) == 2
    return has_ends and (fit.is_convincing or not (parsed.start and parsed.goals))


def _as_drawing(fit: Fit) -> ParsedMaze:
    parsed = fit.parsed()
    if with_gaps_as_ends(parsed, None, None).start:
        return parsed
    advice = "to give ends in these tiles, name the format drawing; without it they are in pixels"
    return parsed._replace(notes=[]).with_warnings([f"{parsed.notes[0]}; {advice}"])


def _as_image(tiles: _Tiles) -> ParsedMaze:
    """Keep routes inside the maze, and say so if a tile seems to be less than a corridor."""
    floor, enclosed = tiles.floor, separate_doors(tiles.floor)
    is_fine = not tiles.has_narrow_corridors and tiles.side < 2 and max(floor.size) > 64
    # With no wall round the maze, the way from mark to mark in pixels may be round the outside.
    parsed = with_ends(enclosed or floor, tiles.marks if enclosed or not is_fine else {})
    size = f"the image fits no larger tiles than these {floor.height}x{floor.width}"
    warnings = list(tiles.warnings)
    if len(gap := gap_in(floor, 0)) > 1:
        warnings.append(f"the gap in the top row is {len(gap)} tiles wide: {size}")
    elif is_fine and (parsed.start or with_gaps_as_ends(parsed, None, None).start):
        warnings.append(f"lengths are in pixels: {size}")
    elif is_fine and len(tiles.marks) == 2:
        marks = " and ".join(map(str, tiles.marks))
        warnings.append(f"the marks at {marks} are not taken as ends: no wall goes round the maze")
    return parsed.with_warnings(warnings)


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
        colour = only_marks(colour, marks if len(marks) <= 2 else [])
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
