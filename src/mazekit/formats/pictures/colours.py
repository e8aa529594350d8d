"""A picture's colours: which of them may be wall and floor, and which mark the ends."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import permutations
from math import dist
from typing import NamedTuple, TypeAlias

import numpy as np
from PIL import Image, ImageColor, ImageOps

from mazekit.errors import MazeError
from mazekit.formats.legend import REST, Legend
from mazekit.formats.pictures.masks import Area, Array, Pieces, bounds, dilated

Colour: TypeAlias = tuple[int, ...]  # red, green and blue

_BLACK, _WHITE, _ROS_UNKNOWN, _ROS_FREE = (0,) * 3, (255,) * 3, (205,) * 3, (254,) * 3
_SAME = 45  # colours that are nearer than this, in RGB, differ only by noise
_VIVID = 60  # the least difference between the channels of a marker's colour
_WALL_SHARE = 0.42  # of the way from floor to wall; under half, so that a blurred line is wall
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)


class Scheme(NamedTuple):
    """A choice of colours. With no `walls`, all that is unlike the floor is wall."""

    walls: tuple[Colour, ...]
    floors: tuple[Colour, ...]

    def __str__(self) -> str:
        """Write the scheme as a legend."""
        walls, floors = (",".join(f"#{bytes(each).hex()}" for each in role) for role in self)
        return f"wall={walls or REST} floor={floors}"


class Marker:
    """A small patch of colour, which may show an end. `points` are its pixels' rows and columns."""

    def __init__(self, points: Array, colour: Colour) -> None:
        self.points, self.colour, self.corner = points, colour, points.min(0)
        self.shape = points.max(0) + 1 - self.corner
        self.centre, self.fill = self.corner + self.shape / 2, len(points) / self.shape.prod()
        self.is_green = colour[1] > max(colour[0], colour[2]) + 25

    def is_compact(self, longest: float) -> bool:
        """Say whether the patch is a dot, a letter or a short bar, and no piece of a route."""
        longest = min(longest, (3.9 if self.fill > 0.9 else 2.19) * self.shape.min())
        return bool(self.fill > 0.25 and self.shape.max() <= longest)

    def surroundings(self, share: float) -> Area:
        """Give the patch's area, grown on each side by a pixel and that `share` of its size."""
        more = 1 + int(share * self.shape.max())
        first, stop = (self.corner - more).clip(0), self.corner + self.shape + more
        return slice(first[0], stop[0]), slice(first[1], stop[1])


class Palette:
    """A picture as a table of colours and an index into it, so that a rule runs once a colour."""

    def __init__(self, picture: Image.Image) -> None:
        table: Array
        if picture.mode == "L":
            low, high = np.flatnonzero(picture.histogram())[[0, -1]]
            picture = ImageOps.autocontrast(picture) if high - low < 2 * _SAME else picture
            self.index = np.asarray(picture)
            table, counts = np.arange(256).repeat(3).reshape(-1, 3), np.array(picture.histogram())
        else:
            packed = np.asarray(picture.convert("RGBX")).view("<u4")[..., 0]
            self.index = (packed >> 2 & 0x3F) | (packed >> 4 & 0xFC0) | (packed >> 6 & 0x3F000)
            members = np.zeros(1 << 18, "<u4")  # a colour for each value of the top 6 bits of each
            members[self.index] = packed
            table = members.view(np.uint8).reshape(-1, 4)[:, :3]
            counts = np.bincount(self.index.ravel(), minlength=len(table))
        self._size, self._used = len(table), np.flatnonzero(counts)
        # Sums over the channels are quickest when each channel is contiguous.
        self.colours = colours = np.asfortranarray(table[self._used], np.float32)
        self.distances = lru_cache(32)(lambda to: np.square(colours - np.float32(to)).sum(1) ** 0.5)
        self.counts, self.is_sharp = counts[self._used], len(self._used) <= 16
        self.main = self._commonest(self.counts, self.index.size / 400, 6)
        self.markers, self.hidden = self._markers(), np.zeros(self.index.shape, bool)
        self._plain = [
            it for it in self.main if all(it != marker.colour for marker in self.markers)
        ]
        for marker in self.markers:
            self.hidden[marker.surroundings(0.1)] = True

    def paint(self, values: Array, area: Area = np.s_[:, :]) -> Array:
        """Give each pixel the value of its colour."""
        table = np.zeros(self._size, values.dtype)
        table[self._used] = values
        return np.asarray(table[self.index[area]])

    def share_of(self, colour: Colour, within: float = _SAME) -> float:
        return float(self.counts @ (self.distances(colour) < within) / self.index.size)

    def share_of_edges(self, area: Area) -> float:
        """Give the share of all the changes of colour that lie within `area`."""
        if self.index[area].size == self.index.size:
            return 1
        return int(np.count_nonzero(self._edges[area])) / max(int(np.count_nonzero(self._edges)), 1)

    @cached_property
    def _edges(self) -> Array:
        shades = self.paint((self.colours @ _LUMA).astype(np.int16))
        steps = (abs(shades[:-1, :-1] - other) for other in (shades[1:, :-1], shades[:-1, 1:]))
        return np.asarray(np.maximum(*steps) > _SAME)

    def _commonest(self, counts: Array, least: float, most: int) -> list[Colour]:
        """List colours that are unlike each other and have at `least` that many pixels."""
        counts, found = counts.copy(), list[Colour]()
        for _ in range(4 * most):
            colour = tuple(map(int, self.colours[counts.argmax()]))
            alike = self.distances(colour) < _SAME
            found += [colour] * bool(counts[alike].sum() >= max(least, 1))
            counts[alike] = 0
        return found[:most]

    @cached_property
    def is_ros_map(self) -> bool:
        """ROS saves a map in three shades, of which 205 is unknown ground."""
        unknown, nearly = self.share_of(_ROS_UNKNOWN, 1), self.share_of(_ROS_UNKNOWN, 30)
        known = self.share_of(_BLACK, 2) + self.share_of(_ROS_FREE, 2)
        return 2 * unknown > nearly and known > 0 and unknown + known > 0.9

    def schemes(self, legend: Legend) -> list[Scheme]:
        """Propose each pair of the main colours as wall and floor, and each floor on its own."""
        if legend:
            walls, floors = _colours_named(legend, "wall"), _colours_named(legend, "floor")
            others = [c for c in self.main if all(dist(c, wall) >= _SAME for wall in walls)]
            return [Scheme(walls, floors or (others[0] if others else self._opposite(walls[0]),))]
        if self.is_ros_map:
            return [Scheme((_BLACK, _ROS_UNKNOWN), (_ROS_FREE,))]
        floors = tuple(filter(self._may_be_floor, self._plain)) or (self.main[0],)
        pairs = (pair for pair in permutations(self._plain, 2) if dist(*pair) > 2 * _SAME)
        schemes = [Scheme((wall,), (floor,)) for wall, floor in pairs if floor in floors]
        return self._distinct([*schemes, *(Scheme((), (floor,)) for floor in floors)])

    def map_schemes(self) -> list[Scheme]:
        """Propose a map's floor: the lightest common colour, or one that fills much of it."""
        lightest = max(self.main, key=lambda it: (self.share_of(it) > 0.03, lightness(it)))
        floors = [it for it in self.main if it == lightest or self.share_of(it) > 0.3]
        return self._distinct(Scheme(w, (f,)) for f in floors for w in ((self._opposite(f),), ()))

    def _distinct(self, schemes: Iterable[Scheme]) -> list[Scheme]:
        """Leave out each scheme whose walls differ from those of an earlier one only by noise."""
        kept: dict[Scheme, Array] = {}
        for scheme in schemes:
            is_wall = self.wall_colours(scheme)
            noise = 0 if self.is_sharp else self.counts[is_wall].sum() / 50
            if all(self.counts[is_wall != other].sum() > noise for other in kept.values()):
                kept[scheme] = is_wall
        return [*kept]

    def _may_be_floor(self, colour: Colour) -> bool:
        """A floor is common, and is not just the blur along the edge of a wall."""
        share, has_few = self.share_of(colour), len(self.colours) <= 6
        if has_few or not 0.06 < share < 0.25 or colour == max(self.main, key=lightness):
            return share > (0.02 if has_few else 0.06)
        mask = self.paint(self.distances(colour) < _SAME)
        is_flat = mask[1:-1, 1:-1] & mask[2:, 2:] & mask[:-2, :-2]
        return bool(4 * np.count_nonzero(is_flat) > np.count_nonzero(mask))

    def _opposite(self, colour: Colour) -> Colour:
        """Give the main colour that is least like `colour`, or else black or white."""
        others = [other for other in self._plain if dist(other, colour) >= _SAME]
        return max(others or [_BLACK, _WHITE], key=lambda other: dist(other, colour))

    def wall_colours(self, scheme: Scheme) -> Array:
        """Say for each colour whether it is wall: a blend of wall and floor, with enough wall."""
        from_floor = np.min([self.distances(floor) for floor in scheme.floors], axis=0)
        least = _WALL_SHARE * dist(scheme.floors[0], self._opposite(scheme.floors[0]))
        is_wall = from_floor > (np.inf if scheme.walls else least)
        for wall in scheme.walls:
            floor = min(scheme.floors, key=lambda floor: dist(floor, wall))
            # The three colours make a triangle, whose base runs from the floor to the wall.
            base, squared = max(dist(floor, wall), 1), self.distances(floor) ** 2
            along = (squared - self.distances(wall) ** 2 + base**2) / (2 * base)
            is_wall |= (along > _WALL_SHARE * base) & (squared - along**2 < (1.1 * _SAME) ** 2)
        return np.asarray(is_wall & (from_floor > 0))

    def _markers(self) -> list[Marker]:
        """Find the vivid colours that make only a few small patches, and give the patches."""
        vivid = np.where(np.ptp(self.colours, axis=1) >= _VIVID, self.counts, 0)
        found, kept, size = list[Marker](), list[Marker](), self.index.shape
        # Blur and noise make specks, and give a marker a fringe of other colours.
        narrowest = 0 if self.is_sharp else min(4, min(size) / 60)
        for colour in self._commonest(vivid, min(narrowest * self.index.size / 200_000, 40), 10):
            patches = self.patches(colour, most=5) if self.share_of(colour) < 0.07 else []
            if len(patches) <= 4 and all(it.is_compact(max(size) / 4) for it in patches):
                found += (patch for patch in patches if patch.shape.min() >= narrowest)
        for it in sorted(found, key=lambda marker: -len(marker.points)):
            gaps = (abs(it.centre - other.centre) - (it.shape + other.shape) / 2 for other in kept)
            is_fringe = not self.is_sharp and any(gap.max() < 1 for gap in gaps)
            if not is_fringe and all(12 * len(it.points) >= len(other.points) for other in kept):
                kept.append(it)
        solid = [marker for marker in kept if marker.fill > 0.6]  # a short route is not
        return solid if len(solid) >= 2 else kept

    def patches(self, colour: Colour, within: float = _SAME, most: int = 10_000) -> list[Marker]:
        """List a colour's patches, without specks. Letters that nearly touch make one patch."""
        mask = self.paint(self.distances(colour) < within)
        mask, corner = mask[area := bounds(mask)], (area[0].start, area[1].start)
        labels = Pieces(dilated(mask, min(self.index.shape) // 300)).labels[mask]
        points, sizes = np.argwhere(mask)[labels.argsort()] + corner, np.bincount(labels)
        stops, chosen = sizes.cumsum(), np.flatnonzero(sizes > sizes.max() / 6)[:most]
        return [Marker(points[stops[at] - sizes[at] : stops[at]], colour) for at in chosen]


def _colours_named(legend: Legend, role: str) -> tuple[Colour, ...]:
    try:
        if legend.keys() - {"wall", "floor"} or legend in ({"wall": [REST]}, {"floor": [REST]}):
            raise ValueError("it may name only the wall and the floor")
        return tuple(ImageColor.getrgb(name)[:3] for name in legend.get(role, ()) if name != REST)
    except ValueError as error:
        cause = f"a picture's legend takes colours such as black or #1a2b3c: {error}"
        raise MazeError(cause) from None


def lightness(colour: Sequence[float] | Array) -> float:
    return float(np.dot(colour, _LUMA))
