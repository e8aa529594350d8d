"""Which colours of a picture may be wall and floor, and which are marks."""

from collections.abc import Iterable, Iterator
from colorsys import rgb_to_hsv
from itertools import permutations
from typing import NamedTuple, TypeAlias, cast

from PIL import Image, ImageChops, ImageOps

from mazekit.formats.pictures.masks import Box, area, at_least, darkest, lightest, runs

Colour: TypeAlias = tuple[int, ...]  # red, green and blue

_DISTINCT = 32  # two colours differ if some channel differs by this much
_LEAST_CHROMA = 48  # a colour whose channels are closer together is a grey, perhaps with noise
_LEAST_VALUE = 96  # a colour with no channel this bright is a black, perhaps tinted by JPEG
_HUES = 256  # round the circle, in Pillow
_SAME_HUE = 12
_GREENS = range(50, 125)


class Scheme(NamedTuple):
    """A guess at a picture's colours. With no `wall`, whatever is not floor is wall."""

    floor: Colour
    wall: Colour | None

    @property
    def has_light_walls(self) -> bool:
        return _brightness(self.floor) < _brightness(self.wall or (128, 128, 128))

    def openness(self, picture: Image.Image) -> Image.Image:
        """Shade a picture from 0 on wall to 255 on floor."""
        if self.wall is None:
            plain = Image.new("RGB", picture.size, self.floor)
            distance = lightest(ImageChops.difference(picture, plain).split())
            return distance.point([_clip(288 - 2 * shade) for shade in range(256)])
        # One channel that is like the floor's is enough, so a mark or a route is floor too.
        widest = _distance(self.floor, self.wall)
        return lightest(
            channel.point([_clip(255 * (shade - wall) / (floor - wall)) for shade in range(256)])
            for channel, floor, wall in zip(picture.split(), self.floor, self.wall, strict=True)
            if 2 * abs(floor - wall) >= widest
        )


def schemes(picture: Image.Image) -> list[Scheme]:
    """List the pairs of a picture's main colours, with dark walls and strong contrast first."""
    shares = main_colours(picture)
    floors = [colour for colour in list(shares)[:3] if shares[colour] >= 0.1]
    pairs = [Scheme(floor, wall) for floor, wall in permutations(shares, 2) if floor in floors]
    pairs.sort(key=lambda pair: _brightness(pair.wall or ()) - _brightness(pair.floor))
    return pairs + [Scheme(floor, None) for floor in floors if len(shares) > 2]


def main_colours(picture: Image.Image) -> dict[Colour, float]:
    """Give up to five distinct colours, the commonest first, with their shares of the picture."""
    counts = cast("list[tuple[int, Colour]]", ImageOps.posterize(picture, 4).getcolors(16**3))
    shares: dict[Colour, float] = {}
    for count, rounded in sorted(counts, reverse=True)[:256]:
        colour = tuple(channel + 8 for channel in rounded)  # the middle of what was rounded down
        colour = next((seen for seen in shares if _distance(seen, colour) <= _DISTINCT), colour)
        shares[colour] = shares.get(colour, 0) + count / (picture.width * picture.height)
    ranked = sorted(shares, key=shares.__getitem__, reverse=True)[:5]
    return {colour: shares[colour] for colour in ranked if shares[colour] >= 0.003}


def coloured(picture: Image.Image, apart_from: Iterable[Colour | None] = ()) -> Image.Image:
    """Mask the pixels that are no grey, and have none of the hues of the colours `apart_from`."""
    channels = picture.split()
    value = lightest(channels)
    chroma = ImageChops.difference(value, darkest(channels))
    mask = ImageChops.darker(at_least(chroma, _LEAST_CHROMA), at_least(value, _LEAST_VALUE))
    hues = [_hue(each) for each in apart_from if each and max(each) - min(each) >= _DISTINCT]
    if not hues:
        return mask
    is_other = [all(_turn(hue, each) > _SAME_HUE for each in hues) for hue in range(_HUES)]
    return ImageChops.darker(mask, _hues(picture).point([255 * flag for flag in is_other]))


class Mark(NamedTuple):
    """A small patch of one colour."""

    box: Box
    is_green: bool

    @property
    def centre(self) -> tuple[float, float]:
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2


def find_marks(picture: Image.Image, mask: Image.Image, least: float, most: float) -> list[Mark]:
    """Find the marks within `mask`, with sides from about `least` to `most` pixels, in row order.

    A colour that also makes a larger patch, or more than two, is a route or a shading.
    """
    if not (box := mask.getbbox()):
        return []
    hues, mask, marks = _hues(picture.crop(box)), mask.crop(box), []
    for group in _hue_groups(hues.histogram(mask), least**2):
        in_group = hues.point([255 * (hue in group) for hue in range(_HUES)])
        patches = list(_patches(ImageChops.darker(in_group, mask), least))
        if len(patches) <= 2 and all(max(r - x, b - y) <= most for x, y, r, b in patches):
            is_green = max(group, key=group.__getitem__) in _GREENS
            marks += [Mark(_moved(patch, *box[:2]), is_green) for patch in patches]
    return sorted(marks, key=lambda mark: mark.centre[::-1])


def _hue_groups(counts: list[int], least: float) -> Iterator[dict[int, int]]:
    """Split the counts of a histogram of hues wherever hues are rare."""
    near = range(-2, 3)
    smooth = [sum(counts[(hue + turn) % _HUES] for turn in near) for hue in range(_HUES)]
    first = min(range(_HUES), key=smooth.__getitem__)  # so that no group straddles the ends
    circle = [(first + turn) % _HUES for turn in range(_HUES)]
    for run in runs((2 * smooth[hue] >= least for hue in circle), join=_SAME_HUE / 2):
        yield {hue: counts[hue] for hue in circle[run.start : run.stop]}


def _patches(mask: Image.Image, least: float) -> Iterator[Box]:
    """Cut a mask along its empty rows and columns, and leave out specks."""
    for rows in runs(mask.getprojection()[1], join=least - 1):
        strip = mask.crop((0, rows.start, mask.width, rows.stop))
        for cols in runs(strip.getprojection()[0], join=least - 1):
            patch = strip.crop((cols.start, 0, cols.stop, strip.height))
            if (box := patch.getbbox()) and area(patch) >= least**2:
                yield _moved(box, cols.start, rows.start)


def _moved(box: Box, right: int, down: int) -> Box:
    return box[0] + right, box[1] + down, box[2] + right, box[3] + down


def _hues(picture: Image.Image) -> Image.Image:
    return picture.convert("HSV").getchannel("H")


def _hue(colour: Colour) -> int:
    return int(_HUES * rgb_to_hsv(*colour)[0])


def _turn(hue: int, other: int) -> int:
    return min((hue - other) % _HUES, (other - hue) % _HUES)


def _distance(colour: Colour, other: Colour) -> int:
    return max(abs(one - another) for one, another in zip(colour, other, strict=True))


def _brightness(colour: Colour) -> int:
    return sum(weight * channel for weight, channel in zip((3, 6, 1), colour, strict=False))


def _clip(shade: float) -> int:
    return min(max(round(shade), 0), 255)
