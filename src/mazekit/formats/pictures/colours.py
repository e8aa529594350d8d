"""Which colours of a picture may be wall and floor, and which are drawn on them."""

from collections.abc import Iterable
from colorsys import rgb_to_hsv
from itertools import permutations
from typing import NamedTuple, TypeAlias, cast

from PIL import Image, ImageChops, ImageOps

from mazekit.formats.pictures.masks import at_least, darkest, lightest

Colour: TypeAlias = tuple[int, ...]  # red, green and blue

_DISTINCT = 32  # two colours differ if some channel differs by this much
_LEAST_CHROMA = 48  # a colour whose channels are closer together is a grey, perhaps with noise
_LEAST_VALUE = 96  # a colour with no channel this bright is a black, perhaps tinted by JPEG
HUES = 256  # round the circle, in Pillow
SAME_HUE = 12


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
            distance = distances(picture, self.floor)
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
    pairs = [
        Scheme(floor, wall)
        for floor, wall in permutations(shares, 2)
        if floor in floors and not _has_better_wall(floor, wall, shares)
    ]
    pairs.sort(key=lambda pair: _brightness(pair.wall or ()) - _brightness(pair.floor))
    return pairs + [Scheme(floor, None) for floor in floors if len(shares) > 2]


def _has_better_wall(floor: Colour, wall: Colour, shares: dict[Colour, float]) -> bool:
    """Say whether a coloured `wall` is more likely a mark or a route, beside walls of grey."""
    greys = (colour for colour in shares if not _has_hue(colour))
    return _has_hue(wall) and any(
        shares[grey] > shares[wall] and _distance(grey, floor) > 4 * _DISTINCT for grey in greys
    )


def main_colours(picture: Image.Image, mask: Image.Image | None = None) -> dict[Colour, float]:
    """Give up to five distinct colours, the commonest first, with their shares of the picture."""
    rounded = ImageOps.posterize(picture, 4)
    if mask:
        rounded.paste((1, 1, 1), mask=ImageOps.invert(mask))  # no colour is rounded to this
    counts = cast("list[tuple[int, Colour]]", rounded.getcolors(16**3 + 1))
    counts = [(count, colour) for count, colour in counts if colour != (1, 1, 1)]
    total = sum(count for count, _ in counts)
    shares: dict[Colour, float] = {}
    for count, lowest in sorted(counts, reverse=True)[:256]:
        colour = tuple(channel + 8 for channel in lowest)  # the middle of what was rounded down
        colour = next((seen for seen in shares if _distance(seen, colour) <= _DISTINCT), colour)
        shares[colour] = shares.get(colour, 0) + count / total
    ranked = sorted(shares, key=shares.__getitem__, reverse=True)[:5]
    return {colour: shares[colour] for colour in ranked if shares[colour] >= 0.003}


def coloured(picture: Image.Image, apart_from: Iterable[Colour | None] = ()) -> Image.Image:
    """Mask the pixels that are no grey, and have none of the hues of the colours `apart_from`."""
    channels = picture.split()
    value = lightest(channels)
    chroma = ImageChops.difference(value, darkest(channels))
    mask = ImageChops.darker(at_least(chroma, _LEAST_CHROMA), at_least(value, _LEAST_VALUE))
    hues = [_hue(each) for each in apart_from if each and _has_hue(each)]
    if not hues:
        return mask
    is_other = [all(_turn(hue, each) > SAME_HUE for each in hues) for hue in range(HUES)]
    return ImageChops.darker(mask, hues_of(picture).point([255 * flag for flag in is_other]))


def hues_of(picture: Image.Image) -> Image.Image:
    return picture.convert("HSV").getchannel("H")


def _has_hue(colour: Colour) -> bool:
    return max(colour) - min(colour) >= _DISTINCT


def distances(picture: Image.Image, colour: Colour) -> Image.Image:
    return lightest(ImageChops.difference(picture, Image.new("RGB", picture.size, colour)).split())


def _hue(colour: Colour) -> int:
    return int(HUES * rgb_to_hsv(*colour)[0])


def _turn(hue: int, other: int) -> int:
    return min((hue - other) % HUES, (other - hue) % HUES)


def _distance(colour: Colour, other: Colour) -> int:
    return max(abs(one - another) for one, another in zip(colour, other, strict=True))


def _brightness(colour: Colour) -> int:
    return sum(weight * channel for weight, channel in zip((3, 6, 1), colour, strict=False))


def _clip(shade: float) -> int:
    return min(max(round(shade), 0), 255)
