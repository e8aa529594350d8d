"""Reading a picture as square tiles of dark and light, with its marks and its route as floor."""

from typing import NamedTuple

from PIL import Image, ImageChops, ImageOps

from mazekit.formats.pictures.colours import coloured, main_colours
from mazekit.formats.pictures.marks import Mark, find_marks, only_marks
from mazekit.formats.pictures.masks import Box, area, at_least, has_narrow_corridors
from mazekit.formats.pictures.outline import has_inner_walls
from mazekit.formats.pictures.pixels import Pixels, black_and_white, pale_threshold
from mazekit.formats.pictures.tiling import tiles_of, without_margin
from mazekit.grid import Cell

_ROS_UNKNOWN, _ROS_FREE = 205, 254  # the greys of a robot's map
_ROS_WARNING = (
    f"the grey {_ROS_UNKNOWN} is read as floor, but in a ROS map it is unknown ground; "
    "paint it black to keep routes out of it"
)
_LARGEST_ICON = 64  # pixels; a sharp picture this small has a pixel for each tile by design


class Tiles(NamedTuple):
    floor: Image.Image  # a mask with a pixel for each tile
    side: float  # of a tile, in pixels
    is_sharp: bool
    marks: dict[Cell, bool]  # whether each is green
    warnings: list[str]

    @property
    def are_pixels(self) -> bool:
        """Whether the tiles are single pixels only because no larger ones were found."""
        is_icon = self.is_sharp and max(self.floor.size) <= _LARGEST_ICON
        return self.side < 2 and not (is_icon or has_narrow_corridors(self.floor))


def square_tiles(pixels: Pixels) -> Tiles:
    grey, marks = _without_colour(pixels.grey, pixels.rgb) if pixels.rgb else (pixels.grey, [])
    counts, is_sharp = grey.histogram(), grey.getcolors(3) is not None
    is_ros_map = is_sharp and counts[_ROS_UNKNOWN] > 0 and counts[_ROS_FREE] > 0
    threshold = None if is_ros_map else pale_threshold(counts)
    whole = at_least(grey, threshold) if threshold else black_and_white(grey)
    box = without_margin(whole)
    floor = tiles_of(whole.crop(box), is_blurred=grey.getcolors(2) is None)
    side, cells = (box[2] - box[0]) / floor.width, _cells_of(marks, box, floor)
    tiles = Tiles(floor, side, is_sharp, cells, [_ROS_WARNING] if is_ros_map else [])
    # In a maze, colour is plainly a mark or a route. On a map in pixels it might be an obstacle.
    if tiles.are_pixels and sum(counts[:128]) < sum(pixels.grey.histogram()[:128]):
        tiles.warnings.append("dark colours are read as floor; paint any that are walls black")
    return tiles


def _cells_of(marks: list[Mark], box: Box, floor: Image.Image) -> dict[Cell, bool]:
    left, top, right, bottom = box
    cells = {}
    for mark in marks:
        across, down = (
            (mark.centre[0] - left) / (right - left),
            (mark.centre[1] - top) / (bottom - top),
        )
        if 0 <= across < 1 and 0 <= down < 1:
            cells[Cell(int(down * floor.height), int(across * floor.width))] = mark.is_green
    return cells


def _without_colour(grey: Image.Image, rgb: Image.Image) -> tuple[Image.Image, list[Mark]]:
    """Paint the marks and any drawn route as floor, and list the marks. Coloured walls stay."""
    if not (colour := coloured(rgb)).getbbox():
        return grey, []
    dark = ImageOps.invert(black_and_white(grey))
    dark_colour = area(ImageChops.darker(dark, colour))
    has_grey_walls = 3 * dark_colour <= 2 * area(dark)
    colour = coloured(rgb, apart_from=list(main_colours(rgb))[: 1 if has_grey_walls else 2])
    marks = find_marks(rgb, colour, least=max(min(rgb.size) / 200, 1), most=min(rgb.size) / 4 + 1)
    if not (has_grey_walls and has_inner_walls(ImageChops.subtract(dark, colour))):
        # The colour may be the walls themselves, or the obstacles of a map.
        most = min(area(dark) / 10, rgb.width * rgb.height / 100)
        are_ends = len(marks) == 2 and sum(mark.area for mark in marks) <= most
        marks = marks if are_ends else []
        colour = only_marks(colour, marks)
    counts = grey.histogram(ImageOps.invert(colour))
    painted = grey.copy()
    painted.paste(max((shade for shade in range(256) if counts[shade]), default=255), mask=colour)
    return painted, marks
