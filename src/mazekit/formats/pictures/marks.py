"""Finding marks: small patches of colour, which may show a maze's ends."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from PIL import Image, ImageChops

from mazekit.formats.pictures.colours import HUES, SAME_HUE, distances, hues_of, main_colours
from mazekit.formats.pictures.masks import Box, area, below, runs
from mazekit.grid import Cell

_GREENS = range(50, 125)  # of hues
_SAME_COLOUR = 24


class End(NamedTuple):
    """A mark, as the tiles that it covers."""

    cells: Sequence[Cell]
    is_green: bool


class Mark(NamedTuple):
    box: Box
    area: int
    is_green: bool = False

    @property
    def centre(self) -> tuple[float, float]:
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2

    @property
    def sides(self) -> tuple[int, int]:
        left, top, right, bottom = self.box
        return right - left, bottom - top

    def fills(self, share: float) -> bool:
        """Say whether the mark covers that `share` of its box."""
        return self.area >= share * self.sides[0] * self.sides[1]

    def holds(self, x: float, y: float) -> bool:
        left, top, right, bottom = self.box
        return left <= x <= right and top <= y <= bottom


def find_marks(picture: Image.Image, mask: Image.Image, least: float, most: float) -> list[Mark]:
    """Find the marks within `mask` whose sides are from about `least` to `most` pixels.

    A hue that also makes a larger patch, or more than two, is a route or a shading. Within it, only
    a flat colour of its own can be a mark.
    """
    if not mask.getbbox():
        return []
    hues, marks = hues_of(picture), []
    for group in _hue_groups(hues.histogram(mask), least**2):
        in_group = ImageChops.darker(mask, hues.point([255 * (x in group) for x in range(HUES)]))
        patches = _few_patches(in_group, least, most)
        if len(patches) == 2 and 2 * area(in_group) < area(mask):
            return []  # two alike, among much else in colour, may be two goals or two keys
        for mark in patches or _flat(picture, in_group, least, most):
            counts = hues.crop(mark.box).histogram(in_group.crop(mark.box))
            marks.append(mark._replace(is_green=counts.index(max(counts)) in _GREENS))
    return _without_fringes(marks)


def only_marks(mask: Image.Image, marks: list[Mark]) -> Image.Image:
    """Clear a mask outside the marks."""
    kept = Image.new("L", mask.size)
    for mark in marks:
        kept.paste(mask.crop(mark.box), mark.box)
    return kept


def _without_fringes(marks: list[Mark]) -> list[Mark]:
    """Leave out what blur and JPEG make: other hues on a mark, and specks beside it."""
    kept: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: -mark.area):
        if not any(other.holds(*mark.centre) or other.area > 6 * mark.area for other in kept):
            kept.append(mark)
    return kept


def _hue_groups(counts: list[int], least: float) -> Iterator[set[int]]:
    """Split the circle of hues wherever their `counts` are low."""
    smooth = [sum(counts[(hue + turn) % HUES] for turn in range(-2, 3)) for hue in range(HUES)]
    first = smooth.index(min(smooth))  # so that no group straddles the ends
    circle = [(first + turn) % HUES for turn in range(HUES)]
    for run in runs((2 * smooth[hue] >= least for hue in circle), join=SAME_HUE / 2):
        yield set(circle[run.start : run.stop])


def _few_patches(mask: Image.Image, least: float, most: float) -> list[Mark]:
    """Give the patches of a mask, if it is little but one or two that are small and compact."""
    patches = list(islice(_patches(mask, least), 3))
    are_compact = all(max(patch.sides) <= most and patch.fills(0.3) for patch in patches)
    are_all = 3 * sum(patch.area for patch in patches) >= 2 * area(mask)
    return patches if len(patches) <= 2 and are_compact and are_all else []


def _flat(picture: Image.Image, mask: Image.Image, least: float, most: float) -> Iterator[Mark]:
    """Yield the solid patches of each colour within `mask`."""
    for colour in main_colours(picture, mask):
        near = ImageChops.darker(mask, below(distances(picture, colour), _SAME_COLOUR))
        for patch in _few_patches(near, least, most):
            if patch.fills(0.6) and min(patch.sides) >= min(3 * least, most / 6):
                yield patch


def _patches(mask: Image.Image, least: float) -> Iterator[Mark]:
    """Cut a mask along its empty rows and columns, and leave out specks."""
    for rows in runs(mask.getprojection()[1], join=least - 1):
        strip = mask.crop((0, rows.start, mask.width, rows.stop))
        for cols in runs(strip.getprojection()[0], join=least - 1):
            patch = strip.crop((cols.start, 0, cols.stop, strip.height))
            if (box := patch.getbbox()) and area(patch) >= least**2:
                top, bottom = rows.start + box[1], rows.start + box[3]
                yield Mark((cols.start, top, cols.stop, bottom), area(patch))
