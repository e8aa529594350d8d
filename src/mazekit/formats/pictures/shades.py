"""Deciding whether dark or light is wall, in square tiles with two marks on them."""

from typing import Literal

from PIL import Image, ImageChops, ImageOps

from mazekit._kernels.search.components import Components
from mazekit.formats.pictures.flaws import border_share
from mazekit.formats.pictures.masks import (
    count_open_squares,
    grid_from,
    has_narrow_corridors,
    neighbours,
)
from mazekit.formats.pictures.outline import separate_doors
from mazekit.formats.pictures.squares import Tiles

_CLEAR_RATIO = 3  # of one reading's flaws to the other's
_RING_FLAWS = 2


def negative(tiles: Tiles) -> Tiles:
    """Swap wall and floor. What is drawn in colour is floor either way."""
    return tiles._replace(floor=ImageChops.lighter(ImageOps.invert(tiles.floor), tiles.drawn))


def wall_shade(tiles: Tiles) -> Literal["dark", "light"] | None:
    """Say which shade is wall, or give None if the picture does not settle it."""
    if len(tiles.marks) != 2:
        return "dark"
    swapped, is_narrow = negative(tiles), has_narrow_corridors(_plain(tiles))
    if _is_closed(tiles) or (not is_narrow and _is_walled(tiles)):
        return "dark"
    dark, light = (_count_flaws(each, is_narrow) for each in (tiles, swapped))
    if dark < light:
        return "dark"
    if _is_closed(swapped) or (_CLEAR_RATIO * light <= dark and not _is_walled(tiles)):
        return "light"
    return None


def _plain(tiles: Tiles) -> Image.Image:
    """Mask the floor that has no colour on it."""
    return ImageChops.subtract(tiles.floor, tiles.drawn)


def _is_walled(tiles: Tiles) -> bool:
    """Say whether a wall with few doors goes round the maze, and the marks touch its floor."""
    plain = _plain(tiles)
    touched = ImageChops.darker(plain, neighbours(tiles.drawn))
    return bool((touched.getbbox() or not plain.getbbox()) and separate_doors(tiles.floor))


def _is_closed(tiles: Tiles) -> bool:
    """Say whether the picture's border is all wall, but for the marks, and is no margin."""
    return (
        not border_share(_plain(tiles)) and not _has_inner_ring(tiles.floor) and _is_walled(tiles)
    )


def _has_inner_ring(floor: Image.Image) -> bool:
    """Say whether floor runs all round inside the border, as the negative of an outer wall does."""
    return not border_share(floor) and border_share(floor.crop(floor.getbbox())) == 1


def _count_flaws(tiles: Tiles, is_narrow: bool) -> int:
    """Count the components, and the open squares that colour makes among narrow corridors."""
    grid, plain = grid_from(tiles.floor), _plain(tiles)
    squares = count_open_squares(tiles.floor) - count_open_squares(plain) if is_narrow else 0
    components = Components(grid.tiles, grid.stride).count
    return components + squares + _RING_FLAWS * _has_inner_ring(tiles.floor)
