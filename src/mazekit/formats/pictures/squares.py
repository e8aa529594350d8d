"""Reading a picture as square tiles of dark and light, with its marks and its route as floor."""

import math
from typing import NamedTuple, cast

from PIL import Image, ImageChops, ImageOps

from mazekit.formats.pictures.colours import Colour, coloured, distances, main_colours
from mazekit.formats.pictures.marks import End, Mark, find_marks, only_marks
from mazekit.formats.pictures.masks import Box, area, at_least, below, has_narrow_corridors
from mazekit.formats.pictures.outline import has_inner_walls, is_open_map
from mazekit.formats.pictures.pixels import Pixels, black_and_white, pale_threshold
from mazekit.formats.pictures.tiling import tiles_of, without_margin
from mazekit.grid import Cell, find_all

_ROS_UNKNOWN, _ROS_FREE = 205, 254  # the greys of a robot's map
_ROS_WARNING = (
    f"the grey {_ROS_UNKNOWN} is read as floor, but in a ROS map it is unknown ground; "
    "paint it black to keep routes out of it"
)
_NEAREST = Image.Resampling.NEAREST
_SAME_MARK = 64  # the most that a channel varies within one mark
_LARGEST_ICON = 64  # pixels; a sharp picture this small has a pixel for each tile by design


class Tiles(NamedTuple):
    floor: Image.Image  # a mask with a pixel for each tile
    side: float  # of a tile, in pixels
    is_sharp: bool
    marks: dict[Cell, End]  # by the tile at the centre of each
    drawn: Image.Image  # masks the tiles that are floor because they are coloured
    warnings: list[str]

    @property
    def are_pixels(self) -> bool:
        """Whether the tiles are single pixels only because no larger ones were found."""
        is_icon = self.is_sharp and max(self.floor.size) <= _LARGEST_ICON
        return self.side < 2 and not (is_icon or has_narrow_corridors(self.floor))


def square_tiles(pixels: Pixels) -> Tiles:
    tiles = _tiles(pixels, may_have_route=True)
    is_map = tiles.drawn.getbbox() and is_open_map(tiles.floor)
    return _tiles(pixels, may_have_route=False) if is_map else tiles


def _tiles(pixels: Pixels, may_have_route: bool) -> Tiles:
    colour, marks = _drawn_on_floor(pixels, may_have_route)
    grey = _painted_as_floor(pixels.grey, colour)
    counts, is_sharp = grey.histogram(), grey.getcolors(3) is not None
    is_ros_map = is_sharp and counts[_ROS_UNKNOWN] > 0 and counts[_ROS_FREE] > 0
    threshold = None if is_ros_map else pale_threshold(counts)
    whole = at_least(grey, threshold) if threshold else black_and_white(grey)
    box = without_margin(whole)
    floor = tiles_of(whole.crop(box), is_blurred=grey.getcolors(2) is None)
    side, drawn = (box[2] - box[0]) / floor.width, colour.resize(floor.size, _NEAREST, box)
    ends = _ends_of(marks, box, pixels.colour(), drawn) if marks else {}
    tiles = Tiles(floor, side, is_sharp, ends, drawn, [_ROS_WARNING] if is_ros_map else [])
    # In a maze, colour is plainly a mark or a route. On a map in pixels it might be an obstacle.
    if tiles.are_pixels and sum(counts[:128]) < sum(pixels.grey.histogram()[:128]):
        tiles.warnings.append("dark colours are read as floor; paint any that are walls black")
    return tiles


def _ends_of(marks: list[Mark], box: Box, rgb: Image.Image, drawn: Image.Image) -> dict[Cell, End]:
    """Find the tiles of each mark. `drawn` has a pixel for each tile of the `box`."""
    rgb = rgb.resize(drawn.size, _NEAREST, box)
    across, down = drawn.width / (box[2] - box[0]), drawn.height / (box[3] - box[1])

    def tile_at(x: float, y: float) -> tuple[int, int]:
        return math.floor((x - box[0]) * across), math.floor((y - box[1]) * down)

    ends = {}
    for mark in marks:
        col, row = centre = tile_at(*mark.centre)
        if 0 <= col < drawn.width and 0 <= row < drawn.height:
            right, bottom = tile_at(mark.box[2] - 0.5, mark.box[3] - 0.5)
            covered = (*tile_at(*mark.box[:2]), right + 1, bottom + 1)
            cells = _cells_like(centre, covered, rgb, drawn) if drawn.getpixel(centre) else []
            ends[Cell(row, col)] = End(cells or [Cell(row, col)], mark.is_green)
    return ends


def _cells_like(
    centre: tuple[int, int], box: Box, rgb: Image.Image, drawn: Image.Image
) -> list[Cell]:
    """List the drawn tiles of a box that have the colour of its centre, as a route does not."""
    alike = below(distances(rgb.crop(box), cast("Colour", rgb.getpixel(centre))), _SAME_MARK)
    mask = ImageChops.darker(alike, drawn.crop(box))
    places = (divmod(index, mask.width) for index in find_all(mask.tobytes(), 255))
    return [Cell(box[1] + row, box[0] + col) for row, col in places]


def _drawn_on_floor(pixels: Pixels, may_have_route: bool) -> tuple[Image.Image, list[Mark]]:
    """Mask the marks and any drawn route, and list the marks. Coloured walls are left out."""
    grey, rgb = pixels
    if not rgb or not (colour := coloured(rgb)).getbbox():
        return Image.new("L", grey.size), []
    dark = ImageOps.invert(black_and_white(grey))
    dark_colour = area(ImageChops.darker(dark, colour))
    has_grey_walls = 3 * dark_colour <= 2 * area(dark)
    colour = coloured(rgb, apart_from=list(main_colours(rgb))[: 1 if has_grey_walls else 2])
    marks = find_marks(rgb, colour, least=max(min(rgb.size) / 200, 1), most=min(rgb.size) / 4 + 1)
    if not (
        may_have_route and has_grey_walls and has_inner_walls(ImageChops.subtract(dark, colour))
    ):
        # The colour may be the walls themselves, or the obstacles of a map.
        most = min(area(dark) / 10, rgb.width * rgb.height / 100)
        are_ends = len(marks) == 2 and sum(mark.area for mark in marks) <= most
        marks = marks if are_ends else []
        colour = only_marks(colour, marks)
    return colour, marks


def _painted_as_floor(grey: Image.Image, colour: Image.Image) -> Image.Image:
    if not colour.getbbox():
        return grey
    counts = grey.histogram(ImageOps.invert(colour))
    painted = grey.copy()
    painted.paste(max((shade for shade in range(256) if counts[shade]), default=255), mask=colour)
    return painted
