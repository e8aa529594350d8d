"""Finding the tiles in a black and white picture, where each may be many pixels wide."""

import math
import re
from itertools import pairwise

from PIL import Image, ImageChops, ImageOps

from mazekit.formats.pictures.masks import Box

_ONE_GAP = re.compile(rb"\0+([^\0]+)\0+")
_NEAREST = Image.Resampling.NEAREST
_LEAST_UNEVEN_TILE = 3  # pixels; with fewer, one wide tile looks like two narrow ones


def tiles_of(picture: Image.Image, is_blurred: bool) -> Image.Image:
    """Give a picture with one pixel for each tile."""
    tiles = _shrink_exactly(picture)
    if tiles is picture and is_blurred:
        tiles = _shrink_blurred(picture)
    # The start is one tile, so a wider gap shows that the tiles are not yet found.
    return (_shrink_uneven(picture) or tiles) if len(gap_in(tiles, 0)) > 1 else tiles


def gap_in(picture: Image.Image, row: int) -> range:
    """Give the columns of a row's gap, or none unless the row is a wall with just one."""
    gap = _ONE_GAP.fullmatch(picture.crop((0, row, picture.width, row + 1)).tobytes())
    return range(*gap.span(1)) if gap else range(0)


def without_margin(picture: Image.Image) -> Box:
    """Give the box of the wall round the maze. With no such wall, light at the edges is floor."""
    whole = (0, 0, *picture.size)
    inner = picture.crop(box := ImageOps.invert(picture).getbbox() or whole)
    sides = (inner.crop((col, 0, col + 1, inner.height)) for col in (0, inner.width - 1))
    gaps = (gap_in(inner, row) for row in (0, inner.height - 1))
    is_walled = all(0 < 2 * len(gap) < inner.width for gap in gaps)
    return box if is_walled and not any(side.getbbox() for side in sides) else whole


def _tile_sizes(picture: Image.Image) -> list[int]:
    """List the sizes above 1 that divide both sides, the largest first."""
    common = math.gcd(*picture.size)
    return [size for size in range(common, 1, -1) if common % size == 0]


def _shrink(picture: Image.Image, size: int) -> Image.Image:
    return picture.resize((picture.width // size, picture.height // size), _NEAREST)


def _count_mismatches(picture: Image.Image, tiles: Image.Image) -> int:
    """Count the pixels that differ from their tile."""
    return ImageChops.difference(picture, tiles.resize(picture.size, _NEAREST)).histogram()[255]


def _nearly_fits(picture: Image.Image, tiles: Image.Image) -> bool:
    counts = picture.histogram()
    return 6 * _count_mismatches(picture, tiles) <= min(counts[0], counts[255])


def _shrink_exactly(picture: Image.Image) -> Image.Image:
    """Make a pixel of each tile, taking the largest squares that are all one colour."""
    failed: list[int] = []  # if a size does not fit, nor do its multiples
    for size in reversed(_tile_sizes(picture)):
        if any(size % smaller == 0 for smaller in failed):
            continue
        while math.gcd(*picture.size) % size == 0:
            if _count_mismatches(picture, tiles := _shrink(picture, size)):
                break
            picture = tiles
        failed.append(size)
    return picture


def _shrink_blurred(picture: Image.Image) -> Image.Image:
    """Do the same for a smoothed enlargement, whose tiles have lost their corners."""
    for size in _tile_sizes(picture):
        tiles = _shrink(picture, size)
        half_dark = picture.reduce(size).histogram()[112:144]
        if not any(half_dark) and _nearly_fits(picture, tiles):
            return tiles
    return picture


def _shrink_uneven(picture: Image.Image) -> Image.Image | None:
    """Undo an enlargement by no whole number, where tiles differ in size by a pixel."""
    across = ImageChops.difference(picture, ImageChops.offset(picture, 1, 0)).getprojection()[0]
    down = ImageChops.difference(picture, ImageChops.offset(picture, 0, 1)).getprojection()[1]
    size = _count_tiles(across), _count_tiles(down)
    if not all(size):
        return None
    tiles = picture.resize(size, _NEAREST)
    return tiles if _nearly_fits(picture, tiles) else None


def _count_tiles(changes: list[int]) -> int:
    """Count the tiles along a side, from where the colour changes. Give 0 if they are uneven."""
    edges = sorted({0, *(index for index, change in enumerate(changes) if change), len(changes)})
    runs = [after - before for before, after in pairwise(edges)]
    least = min(runs)
    singles = [run for run in runs if run <= least + 1]
    tile = sum(singles) / len(singles)
    # Most lines of a maze differ from the next, and those of a floor plan do not.
    is_even = least >= _LEAST_UNEVEN_TILE and 4 * len(singles) > 3 * len(runs) > 12
    return sum(round(run / tile) for run in runs) if is_even else 0
