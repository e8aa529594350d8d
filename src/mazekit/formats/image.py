"""Pictures: the formats `image`, whose cells are squares of pixels, and `drawing`."""

import io

from PIL import Image

from mazekit.formats.parsed import ParsedMaze, Request
from mazekit.formats.pictures import chunk, pixels
from mazekit.formats.writer import Fitter
from mazekit.grid import WALL, byte_table
from mazekit.maze import Maze, grid_of


def read(data: bytes, request: Request) -> ParsedMaze:
    """Read a picture. The caller's ends show which colour is floor, and are not applied here."""
    picture, legend = pixels.decode(data), request.legend
    if not legend and (maze := chunk.maze_in(picture)):
        costs = None if request.costs else maze.costs
        return ParsedMaze(grid_of(maze), maze.start, maze.goals, format="image", costs=costs)
    pixels.require_size(picture)
    parsed = None if legend or request.format == "drawing" else _plain_maze(picture)
    if not parsed:
        from mazekit.formats.pictures import readings  # which loads NumPy

        parsed = readings.read(picture, request)
    if chunk.KEY in picture.info and not legend:
        stale = "the picture has changed since its maze was saved in it, so its pixels are read"
        parsed = parsed._replace(warnings=[*parsed.warnings, stale])
    return parsed


def _plain_maze(picture: Image.Image) -> ParsedMaze | None:
    """Read the commonest picture: narrow corridors in two colours, entered at top and bottom."""
    if not picture.getcolors(2):
        return None
    grey = picture.convert("L")
    shades = [shade for shade, count in enumerate(grey.histogram()) if count]
    least_floor = shades[1] if shades[1:] else 128
    floor, _ = pixels.largest_squares(grey.point(lambda shade: 255 * (shade >= least_floor)))
    grid = pixels.grid_from(floor)
    if not shades[1:]:
        return ParsedMaze(grid, format="image")
    gaps = grid.border_gaps() if min(floor.size) > 2 else []
    inner_rows = [row for row, col in gaps if 0 < col < grid.cols - 1]
    if len(gaps) == 2 and inner_rows == [0, grid.rows - 1] and pixels.has_few_squares(floor):
        return ParsedMaze(grid, gaps[0], gaps[1:], format="image")
    return None


def write(maze: Maze) -> bytes:
    """Make a black and white PNG with one pixel a cell."""
    grid = grid_of(maze)
    shades = b"".join(grid.without_ring(grid.tiles.translate(byte_table({WALL: 0}, default=255))))
    picture, file = Image.frombytes("L", (grid.cols, grid.rows), shades), io.BytesIO()
    picture.convert("1", dither=Image.Dither.NONE).save(file, "PNG", pnginfo=chunk.for_cells(maze))
    return file.getvalue()


fit = Fitter.drop_contents
