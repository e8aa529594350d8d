"""Deciding which tiles are wall, once the bands of a picture are known.

`openness` is the picture, shaded from 0 on wall to 255 on floor, and `colour` masks what is drawn
on the floor. The result is a mask of floor with a pixel for each tile, or None if any is in doubt.
"""

from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from PIL import Image, ImageChops, ImageOps

from mazekit.formats.pictures.lattice import Band, Bands
from mazekit.formats.pictures.masks import area, at_least, darkest, lightest, neighbours, transposed
from mazekit.grid import find_all

# How dark the side of a room is, from 0 for the usual open one to 1 for the usual wall.
_SURELY_OPEN, _SURELY_WALL = 0.22, 0.36
_FEWEST_WALLS, _MOST_WALLS = 0.15, 0.75  # among the sides that two rooms share
_THICK_WALL = 4  # pixels; enough for a colour of its own, and not a blend with the rooms'
_DARKEST_ROOM = 96
_DOUBTFUL_SHADES = slice(104, 152)  # of a block


class _Limits(NamedTuple):
    most_open: float
    least_wall: float
    usual_wall: float


def block_tiles(openness: Image.Image, colour: Image.Image, bands: Bands) -> Image.Image | None:
    """Read a maze of blocks. Only a few may be part light and part dark, as with a letter on."""
    is_coloured = _coloured_tiles(colour, bands)
    ninths = [ImageChops.lighter(ninth, is_coloured) for ninth in _ninths(openness, bands)]
    light = lightest(ninths)
    mixed = area(at_least(ImageChops.subtract(light, darkest(ninths)), 128))
    if any(light.histogram()[_DOUBTFUL_SHADES]) or mixed > 2 + light.width * light.height // 100:
        return None
    return at_least(light, 128)


def room_tiles(openness: Image.Image, colour: Image.Image, bands: Bands) -> Image.Image | None:
    """Read a maze of rooms. A side is wall if, all along it, it is darker than both its rooms."""
    # Erasing the colour can erase a thin wall that is blended with it, and leaving it can make a
    # room as dark as a thin wall. Neither makes a wall where there is none, so both are sampled.
    versions = [openness, ImageChops.lighter(openness, colour)] if colour.getbbox() else [openness]
    samples = [lightest(_ninths(version, bands)) for version in versions]
    is_coloured, (width, height) = _coloured_tiles(colour, bands).tobytes(), samples[0].size
    shades, tiles = [sample.tobytes() for sample in samples], bytearray(width * height)
    inner: dict[int, float] = {}
    outer: dict[int, float] = {}
    for room in (row * width + col for row in range(1, height, 2) for col in range(1, width, 2)):
        tiles[room] = 255 * (shades[-1][room] >= _DARKEST_ROOM)
    for side, rooms in _sides(tiles, width):
        # On the border, colour is a mark on a door.
        is_painted = is_coloured[side] and (len(rooms) == 1 or bands.wall >= _THICK_WALL)
        darkness = 0 if is_painted else max(_darkness(each, side, rooms) for each in shades)
        (inner if len(rooms) == 2 else outer)[side] = darkness
    if not (limits := _limits(sorted(inner.values()))):
        return None
    # The border is often drawn thicker, and at the picture's edge no paper dilutes its sample.
    scale = min(limits.usual_wall / max(median(outer.values() or [0]), 0.01), 1)
    for side, darkness in (inner | {side: scale * outer[side] for side in outer}).items():
        if limits.most_open < darkness < limits.least_wall:
            return None
        tiles[side] = 255 * (darkness <= limits.most_open)
    return _with_lone_posts_open(_with_whole_border(Image.frombytes("L", (width, height), tiles)))


def with_posts(floor: Image.Image) -> Image.Image:
    """Make wall of every post inside the border, since one that stands alone is seldom drawn."""
    inner, floor = (1, 1, floor.width - 1, floor.height - 1), floor.copy()
    floor.paste(ImageChops.subtract(floor, posts(floor.size)).crop(inner), inner)
    return floor


def _sides(tiles: bytearray, width: int) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Yield each side between two open rooms, or between one and the outside, with its rooms."""
    for room in find_all(tiles, 255):
        for step in (-width, -1, 1, width):
            side = room + step
            if not (width <= side < len(tiles) - width and 0 < side % width < width - 1):
                yield side, (room,)
            elif step > 0 and tiles[side + step]:
                yield side, (room, side + step)


def _darkness(shades: bytes, side: int, rooms: tuple[int, ...]) -> float:
    darker_room = min(shades[rooms[0]], shades[rooms[-1]])
    return (darker_room - shades[side]) / max(darker_room, _DARKEST_ROOM)


def _limits(ranked: list[float]) -> _Limits | None:
    """Split the darknesses of the sides into open and wall, if there are both kinds."""
    if len(ranked) < 4:
        return None
    low, high = max(ranked[len(ranked) // 5], 0), ranked[int((1 - _FEWEST_WALLS) * len(ranked))]
    walls = [darkness for darkness in ranked if darkness > low + _SURELY_WALL * (high - low)]
    if high - low < 0.15 or len(walls) > _MOST_WALLS * len(ranked):
        return None
    span = median(walls) - low
    return _Limits(low + _SURELY_OPEN * span, low + _SURELY_WALL * span, low + span)


def _with_whole_border(floor: Image.Image) -> Image.Image:
    """Put back a side of the border that is missing, as when its line fell off the canvas."""
    width, height = floor.size
    sides = [(0, y, width, y + 1) for y in (0, height - 1)]
    for side in [*sides, *((x, 0, x + 1, height) for x in (0, width - 1))]:
        line = floor.crop(side)
        if area(line) == max(line.size) // 2:
            floor.paste(0, side)
    return floor


def _with_lone_posts_open(floor: Image.Image) -> Image.Image:
    """Open each post that no wall touches, so that a wide door is one gap."""
    touched = neighbours(ImageOps.invert(floor))
    return ImageChops.lighter(floor, ImageChops.subtract(posts(floor.size), touched))


def posts(size: tuple[int, int]) -> Image.Image:
    """Mask the corners of the rooms: the tiles whose row and column are both even."""
    width, height = size
    two_rows = (b"\xff\0" * width)[:width] + bytes(width)
    return Image.frombytes("L", size, (two_rows * height)[: width * height])


def _coloured_tiles(colour: Image.Image, bands: Bands) -> Image.Image:
    cols, rows = ([_part(band, 0.2, 0.8) for band in each] for each in (bands.cols, bands.rows))
    return at_least(_band_means(_band_means(colour, cols), rows), 128)


def _ninths(image: Image.Image, bands: Bands) -> list[Image.Image]:
    """Sample each tile in 3 by 3 places, so that a letter or a line in it can be told apart."""
    strips = _thirds(image, bands.cols, bands.has_rooms)
    return [ninth for strip in strips for ninth in _thirds(strip, bands.rows, bands.has_rooms)]


def _thirds(image: Image.Image, bands: Sequence[Band], has_rooms: bool) -> Iterator[Image.Image]:
    """Sample each band of columns in three places. A wall between rooms gets one sample for all."""
    walls = []
    if has_rooms:
        found = darkest(_band_means(image, windows) for windows in _wall_windows(bands))
        walls = [found.crop((0, row, found.width, row + 1)) for row in range(found.height)]
    for low in (0.2, 0.4, 0.6):
        means = _band_means(image, [_part(band, low, low + 0.2) for band in bands])
        for index, wall in enumerate(walls):
            means.paste(wall, (0, 2 * index))
        yield means


def _wall_windows(bands: Sequence[Band]) -> Iterator[list[Band]]:
    """Yield the places where the walls may be, since lines may be drawn a little off."""
    wall, corridor = (stop - start for start, stop in bands[:2])
    # Blur moves a thin line's ink but keeps its amount, so take all of it and a little more.
    slack = min(1.0, max(corridor - 2, 0) / 4) if wall < _THICK_WALL else -0.2 * wall
    step = max(wall / 2, corridor / 21, 1.5)
    steps = int(corridor / 7 / step)
    for offset in (step * count for count in range(-steps, steps + 1)):
        yield [(start + offset - slack, stop + offset + slack) for start, stop in bands[::2]]


def _part(band: Band, low: float, high: float) -> Band:
    start, stop = band
    return start + low * (stop - start), start + high * (stop - start)


def _band_means(image: Image.Image, bands: Sequence[Band]) -> Image.Image:
    """Make a row of each band of columns. Two calls leave the image the right way round."""
    means = Image.new(image.mode, (len(bands), image.height))
    for index, (start, stop) in enumerate(bands):
        first, last = int(start + 0.5), int(stop + 0.5)
        first = min(max(first if first < last else int((start + stop) / 2), 0), image.width - 1)
        strip = image.crop((first, 0, min(max(last, first + 1), image.width), image.height))
        means.paste(strip.reduce((strip.width, 1)), (index, 0))
    return transposed(means)
