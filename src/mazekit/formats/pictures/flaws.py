"""Measuring how unlike a maze a reading is, to choose between readings of one picture."""

from PIL import Image, ImageChops, ImageOps

from mazekit._kernels.search.components import Components
from mazekit.formats.pictures.lattice import Bands
from mazekit.formats.pictures.masks import (
    Box,
    area,
    cores,
    count_open_squares,
    grid_from,
    shifted,
    transposed,
)
from mazekit.formats.pictures.sampling import posts


def count_flaws(floor: Image.Image) -> float | None:
    """Count the open squares, the components past the first and the gaps past the second.

    A margin counts too, whether of floor or of wall, since it may be the negative of a border.

    Give None for what is no maze at all: nearly all wall or all floor, or in small pieces.
    """
    grid, cells = grid_from(floor), area(floor)
    if not 0.2 <= cells / (grid.rows * grid.cols) <= 0.9:
        return None
    components = Components(grid.tiles, grid.stride)
    if 3 * max(components.sizes[1 : components.count + 1]) < cells:
        return None
    flaws = count_open_squares(floor) + components.count - 1 + max(count_gaps(floor) - 2, 0)
    return flaws + 2 * (_margin(floor) > 1 or _margin(ImageOps.invert(floor)) > 0)


def misfit(floor: Image.Image, bands: Bands, ink: Image.Image, colour: Image.Image) -> float:
    """Draw the tiles again, and measure where the picture differs, as a share of its ink.

    Colour is left out, and so are the edges of walls, since lines may be drawn a little off.
    """
    slack = max(round(bands.corridor / 7), 1)
    rooms = ImageChops.darker(floor, _rooms(floor.size))  # between them, ink may be a grid line
    clear, solid = (
        cores(bands.enlarged(tiles, ink.size), slack) for tiles in (rooms, ImageOps.invert(floor))
    )
    stray, missing = ImageChops.darker(clear, ink), ImageChops.subtract(solid, ink)
    return area(ImageChops.subtract(ImageChops.lighter(stray, missing), colour)) / max(area(ink), 1)


def _rooms(size: tuple[int, int]) -> Image.Image:
    """Mask the tiles whose row and column are both odd."""
    return shifted(posts(size), 1, 1)


def border_share(mask: Image.Image) -> float:
    """Give the share of a mask's border that is set."""
    ring = _ring(mask)
    return ring.count(255) / len(ring)


def _margin(mask: Image.Image) -> int:
    """Give the width of the empty ring round a mask."""
    left, top, right, bottom = mask.getbbox() or (0, 0, *mask.size)
    return min(left, top, mask.width - right, mask.height - bottom)


def count_gaps(mask: Image.Image) -> int:
    """Count the runs that are set round the border of a mask."""
    ring = _ring(mask)
    return (ring + ring[:1]).count(b"\0\xff")


def _ring(mask: Image.Image) -> bytes:
    top, bottom, left, right = (
        each.crop((0, y, each.width, y + 1)).tobytes()
        for each in (mask, transposed(mask))
        for y in (0, each.height - 1)
    )
    return top + right + bottom[::-1] + left[::-1]


def count_cut_walls(ink: Image.Image, box: Box, reach: int = 2) -> int:
    """Count the lines that leave a box, which show that it holds only part of the maze.

    They are counted `reach` pixels outside it, beyond any blur.
    """
    left, top, right, bottom = box
    lines = count_gaps(ink.crop((left - reach, top - reach, right + reach, bottom + reach)))
    return lines if lines > 2 else 0  # two may be arrows at the doors
