"""Pictures: the formats `image`, whose cells are squares of pixels, and `drawing`."""

import io

from PIL import Image

from mazekit.formats.parsed import ParsedMaze, Request
from mazekit.formats.pictures import chunk, pixels
from mazekit.formats.writer import Fitter


def read(data: bytes, request: Request) -> ParsedMaze:
    """Read a picture. The caller's ends show which colour is floor, and are not applied here."""
    picture, legend = pixels.decode(data), request.legend
    if not legend and (parsed := chunk.maze_in(picture)):
        return parsed._replace(costs=None) if request.costs else parsed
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


def write(fitter: Fitter) -> bytes:
    """Make a black and white PNG with one pixel a cell."""
    fitter.drop_contents()
    grid, file = fitter.grid, io.BytesIO()
    ringed = Image.frombytes("1", (grid.stride, grid.rows + 2), grid.tiles, "raw", "1;8")
    picture = ringed.crop((1, 1, grid.cols + 1, grid.rows + 1))
    picture.save(file, "PNG", pnginfo=chunk.for_cells(fitter.maze, picture))
    return file.getvalue()
