"""Measuring masks, a row or a column at a time."""

import re
from collections.abc import Iterable
from functools import reduce
from typing import TypeAlias

from PIL import Image, ImageChops, ImageFilter

from mazekit.grid import IS_OPEN, Grid

Box: TypeAlias = tuple[int, int, int, int]  # left, top, right and bottom, as Pillow has them

_RUN = re.compile(rb"\x01+")


def at_least(image: Image.Image, least: float) -> Image.Image:
    return image.point([255 * (shade >= least) for shade in range(256)])


def below(image: Image.Image, limit: float) -> Image.Image:
    return image.point([255 * (shade < limit) for shade in range(256)])


def lightest(images: Iterable[Image.Image]) -> Image.Image:
    return reduce(ImageChops.lighter, images)


def darkest(images: Iterable[Image.Image]) -> Image.Image:
    return reduce(ImageChops.darker, images)


def area(mask: Image.Image) -> int:
    return mask.histogram()[255]


def shifted(image: Image.Image, right: int, down: int) -> Image.Image:
    """Move an image, and fill what it leaves with 0."""
    return image.crop((-right, -down, image.width - right, image.height - down))


def neighbours(mask: Image.Image) -> Image.Image:
    """Mask the pixels that are beside one that is set."""
    return lightest(shifted(mask, *step) for step in ((0, 1), (0, -1), (1, 0), (-1, 0)))


def cores(mask: Image.Image, radius: int) -> Image.Image:
    """Erode a mask: keep the pixels that have nothing unset within `radius`."""
    return at_least(mask.filter(ImageFilter.BoxBlur(radius)), 255)


def edge_length(mask: Image.Image) -> int:
    return sum(area(ImageChops.difference(mask, shifted(mask, *step))) for step in ((0, 1), (1, 0)))


def transposed(image: Image.Image) -> Image.Image:
    return image.transpose(Image.Transpose.TRANSPOSE)


def column_shares(mask: Image.Image) -> list[float]:
    """Give the share of each column that is set, from 0 to 1."""
    return [mean / 255 for mean in mask.resize((mask.width, 1), Image.Resampling.BOX).tobytes()]


def row_shares(mask: Image.Image) -> list[float]:
    return [mean / 255 for mean in mask.resize((1, mask.height), Image.Resampling.BOX).tobytes()]


def runs(flags: Iterable[int], join: float = 0) -> list[range]:
    """List the runs of true flags. Two that are at most `join` apart count as one."""
    found: list[range] = []
    for run in _RUN.finditer(bytes(flags)):
        is_joined = found and run.start() - found[-1].stop <= join
        found.append(range(found.pop().start if is_joined else run.start(), run.end()))
    return found


def count_open_squares(floor: Image.Image) -> int:
    """Count the blocks of 2 by 2 floor, of which a maze with corridors one tile wide has none."""
    pairs = ImageChops.darker(floor, shifted(floor, 1, 0))
    return area(ImageChops.darker(pairs, shifted(pairs, 0, 1)))


def has_narrow_corridors(floor: Image.Image) -> bool:
    """Say whether most of the floor is one tile wide."""
    return 3 * count_open_squares(floor) < area(floor)


def grid_from(floor: Image.Image) -> Grid:
    return Grid.from_tiles(floor.height, floor.width, floor.tobytes().translate(IS_OPEN))
