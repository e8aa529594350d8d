"""Deciding which tiles are wall, once the bands of a picture are known.

`openness` is the picture, shaded from 0 on wall to 255 on floor. A function here gives a mask of
floor with a pixel for each tile, or None if any tile is in doubt.
"""

from collections.abc import Sequence
from itertools import product
from statistics import median
from typing import NamedTuple

from PIL import Image, ImageChops, ImageOps

from mazekit.formats.pictures.lattice import Band
from mazekit.formats.pictures.masks import area, at_least, darkest, lightest, shifted, transposed

# How dark the side of a room is, from 0 for the usual open one to 1 for the usual wall.
_SURELY_OPEN, _SURELY_WALL = 0.22, 0.36
_FEWEST_WALLS, _MOST_WALLS = 0.15, 0.75  # among the sides that two rooms share


class Bands(NamedTuple):
    cols: Sequence[Band]
    rows: Sequence[Band]

    def means(self, image: Image.Image) -> Image.Image:
        """Give the mean of each tile of an image."""
        return _band_means(_band_means(image, self.cols), self.rows)

    def middles(self) -> "Bands":
        return Bands(*([_part(band, 0.2, 0.8) for band in bands] for bands in self))

    def ninths(self, image: Image.Image, has_thin_walls: bool) -> list[Image.Image]:
        """Sample each tile in 3 by 3 places, so that a letter or a line in it can be told apart."""
        cols, rows = (_thirds(bands, has_thin_walls) for bands in self)
        strips = [_band_means(image, third) for third in cols]
        return [_band_means(strip, third) for strip, third in product(strips, rows)]


def _thirds(bands: Sequence[Band], has_thin_walls: bool) -> list[list[Band]]:
    thirds = [[_part(band, low, low + 0.2) for band in bands] for low in (0.2, 0.4, 0.6)]
    if has_thin_walls:
        # Blur moves a thin line's ink but keeps its amount, so take all of it and a little more.
        wall, corridor = (stop - start for start, stop in bands[:2])
        slack = min(1.0, max(corridor - 2, 0) / 4)
        for third in thirds:
            wide = [(start - slack, stop + slack) for start, stop in bands[::2]]
            third[::2] = wide if wall < 4 else [_part(band, 0.2, 0.8) for band in bands[::2]]
    return thirds


def _part(band: Band, low: float, high: float) -> Band:
    start, stop = band
    return start + low * (stop - start), start + high * (stop - start)


def _band_means(image: Image.Image, bands: Sequence[Band]) -> Image.Image:
    """Make a row of each band of columns. Two calls leave the image the right way round."""
    means = Image.new(image.mode, (len(bands), image.height))
    for index, (start, stop) in enumerate(bands):
        first = min(max(int(start + 0.5), 0), image.width - 1)
        last = min(max(int(stop + 0.5), first), image.width)
        if last == first:  # the band is narrower than a pixel
            first = min(max(int((start + stop) / 2), 0), image.width - 1)
        strip = image.crop((first, 0, max(last, first + 1), image.height))
        means.paste(strip.reduce((strip.width, 1)), (index, 0))
    return transposed(means)


def block_tiles(openness: Image.Image, bands: Bands, is_open: Image.Image) -> Image.Image | None:
    """Read a maze of blocks. `is_open` masks the tiles that are known to be floor."""
    ninths = [ImageChops.lighter(ninth, is_open) for ninth in bands.ninths(openness, False)]
    light, dark = lightest(ninths), darkest(ninths)
    mixed = area(at_least(ImageChops.subtract(light, dark), 128))
    if any(light.histogram()[104:152]) or mixed > 2 + light.width * light.height // 100:
        return None
    return at_least(light, 128)


def room_tiles(openness: Image.Image, bands: Bands, is_open: Image.Image) -> Image.Image | None:
    """Read a maze of rooms. A side is wall if, all along it, it is darker than both its rooms."""
    width, height = is_open.size
    shades = lightest(bands.ninths(openness, True)).tobytes()
    known, tiles = is_open.tobytes(), bytearray(width * height)
    rooms = [row * width + col for row in range(1, height, 2) for col in range(1, width, 2)]
    for room in rooms:
        tiles[room] = 255 * (shades[room] >= 96 or known[room] > 0)
    inner, outer = _darkness_of_sides(shades, tiles, rooms, width)
    if not (limits := _limits(sorted(inner.values()))):
        return None
    for side, darkness in (inner | outer).items():
        if darkness <= limits[0] or (known[side] and side in outer):
            tiles[side] = 255
        elif darkness < limits[1]:
            return None
    floor = Image.frombytes("L", (width, height), bytes(tiles))
    return _with_open_posts(_with_whole_border(floor))


def _darkness_of_sides(
    shades: bytes, tiles: bytearray, rooms: list[int], width: int
) -> tuple[dict[int, float], dict[int, float]]:
    """Measure the sides between two open rooms, and those between one and the outside."""
    inner, outer = {}, {}
    for room, step in product(filter(tiles.__getitem__, rooms), (-width, -1, 1, width)):
        side = room + step
        if not (width <= side < len(tiles) - width and 0 < side % width < width - 1):
            outer[side] = 1 - shades[side] / max(shades[room], 1)
        elif step > 0 and tiles[side + step]:
            inner[side] = 1 - shades[side] / max(min(shades[room], shades[side + step]), 1)
    return inner, outer


def _limits(ranked: list[float]) -> tuple[float, float] | None:
    """Give the most darkness of an open side and the least of a wall, if there are both kinds."""
    if len(ranked) < 4:
        return None
    low, high = max(ranked[len(ranked) // 5], 0), ranked[int((1 - _FEWEST_WALLS) * len(ranked))]
    walls = [darkness for darkness in ranked if darkness > low + _SURELY_WALL * (high - low)]
    if high - low < 0.15 or len(walls) > _MOST_WALLS * len(ranked):
        return None
    span = median(walls) - low
    return low + _SURELY_OPEN * span, low + _SURELY_WALL * span


def _with_whole_border(floor: Image.Image) -> Image.Image:
    """Put back a side of the border that is missing, as when its line fell off the canvas."""
    width, height = floor.size
    sides = [(0, y, width, y + 1) for y in (0, height - 1)]
    for side in [*sides, *((x, 0, x + 1, height) for x in (0, width - 1))]:
        line = floor.crop(side)
        if area(line) == max(line.size) // 2:
            floor.paste(0, side)
    return floor


def _with_open_posts(floor: Image.Image) -> Image.Image:
    """Open each corner of the rooms that no wall touches, so that a wide door is one gap."""
    walls = ImageOps.invert(floor)
    touched = lightest(shifted(walls, *step) for step in ((0, 1), (0, -1), (1, 0), (-1, 0)))
    return ImageChops.lighter(floor, ImageChops.subtract(posts(floor.size), touched))


def posts(size: tuple[int, int]) -> Image.Image:
    """Mask the corners of the rooms: the tiles whose row and column are both even."""
    width, height = size
    two_rows = (b"\xff\0" * width)[:width] + bytes(width)
    return Image.frombytes("L", size, (two_rows * height)[: width * height])
