"""Where in a picture the maze is, among margins, captions and frames. `ink` masks the walls."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, dist
from typing import TypeAlias

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from mazekit.formats.pictures.flaws import count_cut_walls, count_gaps
from mazekit.formats.pictures.masks import (
    Box,
    area,
    column_shares,
    cores,
    edge_length,
    has_narrow_corridors,
    row_shares,
    runs,
)

Point: TypeAlias = tuple[float, float]

_LONG_LINE = 0.6  # of the longest
_EMPTY = 0.005  # the share of a row that may be ink
_LEAST_EDGES = 2.2  # of a maze's walls, in lengths of its outline; a lone outer wall has 1.5
_MOST_MAP_EDGES = 5  # in the same measure; a maze of 8 by 8 rooms has about this
_MOST_DOORS = 4
_SMALLEST_CURVE = 64  # pixels across
_WALLED = 0.7  # the share of an outline that must be wall


def maze_boxes(ink: Image.Image) -> list[Box]:
    """List the boxes that the maze may fill, the innermost first."""
    if not (whole := ink.getbbox()):
        return []
    outer = _within_long_lines(ink, whole)
    block = _within_long_lines(ink, _main_block(ink, whole))
    return list(dict.fromkeys([*_within_frame(ink, block), block, outer, whole]))


def _within_long_lines(ink: Image.Image, box: Box) -> Box:
    """Shrink a box to its outermost long lines, which leaves out arrows and labels."""
    part = ink.crop(box)
    cols, rows = (
        [index for index, share in enumerate(shares) if share >= _LONG_LINE * longest]
        for shares in (column_shares(part), row_shares(part))
        for longest in [max(shares)]
    )
    return box[0] + cols[0], box[1] + rows[0], box[0] + cols[-1] + 1, box[1] + rows[-1] + 1


def _main_block(ink: Image.Image, box: Box) -> Box:
    """Cut a box along its empty rows and then its empty columns, and keep the largest piece."""
    left, top, right, _ = box
    rows = _longest_run(row_shares(ink.crop(box)))
    top, bottom = top + rows.start, top + rows.stop
    cols = _longest_run(column_shares(ink.crop((left, top, right, bottom))))
    return left + cols.start, top, left + cols.stop, bottom


def _longest_run(shares: list[float]) -> range:
    # The edge of a window may cross every row, and leaves them as good as empty.
    return max(runs(share > _EMPTY for share in shares), key=len, default=range(len(shares)))


def _within_frame(ink: Image.Image, box: Box) -> Iterator[Box]:
    """If the ink round a box touches nothing within, yield the box of what is within."""
    inside = _bounds(ImageOps.invert(ink), box, inset=2)
    content = inside and _bounds(ink, inside)
    if inside and content and all(a != b for a, b in zip(inside, content, strict=True)):
        yield _within_long_lines(ink, _main_block(ink, content))


def _bounds(mask: Image.Image, box: Box, inset: int = 0) -> Box | None:
    """Give the bounds of what is set within a box, less `inset` pixels on every side."""
    found = mask.crop(box).getbbox()
    if not found or min(found[2] - found[0], found[3] - found[1]) <= 2 * inset:
        return None
    left, top, right, bottom = (edge + box[index % 2] for index, edge in enumerate(found))
    return left + inset, top + inset, right - inset, bottom - inset


def separate_doors(floor: Image.Image) -> Image.Image | None:
    """Stop routes round the outside of a walled maze. Give None if no wall goes round it.

    From the middle of each stretch of the outer wall, a new wall runs to the picture's edge. The
    rest of the margin stays floor, so an end may lie there.
    """
    ink, is_narrow = ImageOps.invert(floor), has_narrow_corridors(floor)
    if is_narrow and ink.getpixel((0, 0)) and count_gaps(floor) <= _MOST_DOORS:
        return floor  # the outer wall is the picture's own edge
    for box in maze_boxes(ink):
        if count_cut_walls(ink, box, 1 if is_narrow else 2) or not has_inner_walls(ink.crop(box)):
            continue
        may_be_round = not is_narrow and min(box[2] - box[0], box[3] - box[1]) >= _SMALLEST_CURVE
        for outline in (_corners, _convex_hull) if may_be_round else (_corners,):
            stretches = _stretches_of_wall(ink, corners := outline(ink, box))
            if 0 < len(stretches) <= _MOST_DOORS:
                is_closed = len(stretches) == 1 or corners == _corners(ink, (0, 0, *ink.size))
                return floor if is_closed else _with_barriers(floor, box, stretches)
    return None


def has_inner_walls(ink: Image.Image) -> bool:
    """Tell a maze from a lone building or a bordered map, by the length of its walls."""
    ink = ink.crop(ink.getbbox())
    return edge_length(ink) > _LEAST_EDGES * 2 * (ink.width + ink.height)


def is_open_map(floor: Image.Image) -> bool:
    """Tell a map from a maze: it has wide floor, and short walls of uneven thickness."""
    ink = ImageOps.invert(floor)
    edges = edge_length(ink)
    if not 0 < edges < _MOST_MAP_EDGES * 2 * (ink.width + ink.height) or has_narrow_corridors(
        floor
    ):
        return False
    mean_thickness = ceil(2 * area(ink) / edges)
    return bool(cores(ink, mean_thickness).getbbox())


def _with_barriers(floor: Image.Image, box: Box, starts: list[Point]) -> Image.Image:
    floor, reach = floor.copy(), floor.width + floor.height
    centre = (box[0] + box[2] - 1) / 2, (box[1] + box[3] - 1) / 2
    for x, y in starts:
        times = reach / max(dist((x, y), centre), 1)
        far = x + (x - centre[0]) * times, y + (y - centre[1]) * times
        ImageDraw.Draw(floor).line([(x, y), far], fill=0)
    return floor


def _corners(_ink: Image.Image, box: Box) -> list[Point]:
    left, top, right, bottom = box
    return [(left, top), (right - 1, top), (right - 1, bottom - 1), (left, bottom - 1)]


def _convex_hull(ink: Image.Image, box: Box) -> list[Point]:
    """Give the corners of the convex hull of a box's main block, by Andrew's monotone chain."""
    left, top, right, bottom = _main_block(ink, box)
    rows = {y: ink.crop((left, y, right, y + 1)).getbbox() for y in range(top, bottom)}
    down = [(left + found[2] - 1, y) for y, found in rows.items() if found]
    up = [(left + found[0], y) for y, found in reversed(rows.items()) if found]
    hull: list[Point] = []
    for side in (down, up):
        chain: list[Point] = []
        for point in side:
            while len(chain) > 1 and _cross(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        hull += chain
    return hull


def _cross(origin: Point, one: Point, other: Point) -> float:
    x, y = origin
    return (one[0] - x) * (other[1] - y) - (one[1] - y) * (other[0] - x)


def _stretches_of_wall(ink: Image.Image, corners: list[Point]) -> list[Point]:
    """Give a point of wall midway between each two doors of an outline, if it is mostly wall."""
    points = [
        (round(x + (to_x - x) * step / steps), round(y + (to_y - y) * step / steps))
        for (x, y), (to_x, to_y) in pairwise([*corners, corners[0]])
        for steps in [int(max(abs(to_x - x), abs(to_y - y)))]
        for step in range(steps)
    ]
    # A curve strays from its hull by a pixel. On a rectangle, a door may be just one pixel wide.
    near = ink if len(corners) == 4 else ink.filter(ImageFilter.BoxBlur(1))
    is_wall = [bool(near.getpixel(point)) for point in points]
    if not points or sum(is_wall) < _WALLED * len(points):
        return []
    first = is_wall.index(False) if False in is_wall else 0  # so that no stretch straddles the ends
    points, is_wall = points[first:] + points[:first], is_wall[first:] + is_wall[:first]
    on_wall = (
        [p for p in points[run.start : run.stop] if ink.getpixel(p)] for run in runs(is_wall)
    )
    return [stretch[len(stretch) // 2] for stretch in on_wall if stretch]
