"""Fitting evenly spaced lines to the edges of the walls, along one axis of a picture.

A maze of rooms has bands of wall and of corridor by turns. A maze of blocks has bands of one width.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import ceil
from operator import itemgetter
from statistics import fmean, median
from typing import NamedTuple, Self, TypeAlias

from PIL import Image, ImageChops

from mazekit.formats.pictures.masks import column_shares, runs, shifted, transposed
from mazekit.grid import Cell

Band: TypeAlias = tuple[float, float]  # from and to, in pixels

# The least height of a peak, as a share of the highest. A line that is missed is put back later.
_FAINT_PEAK, _STRONG_PEAK = 0.15, 0.35
_LONGEST_BLOCK = 2.5  # times its width; a terminal's characters are about 2
_LEAST_EXPLAINED = 0.75  # of all edges, the share that must lie on the lines


class Bands(NamedTuple):
    """Where the columns and the rows of tiles are."""

    cols: Sequence[Band]
    rows: Sequence[Band]
    has_rooms: bool

    @property
    def wall(self) -> float:
        return self.cols[0][1] - self.cols[0][0] if self.has_rooms else self.corridor

    @property
    def corridor(self) -> float:
        if self.has_rooms:
            return self.cols[1][1] - self.cols[1][0]
        return (self.cols[-1][1] - self.cols[0][0]) / len(self.cols)

    @property
    def pitch(self) -> float:
        """The width of a wall and a corridor together, along the axis where that is less."""
        return min(
            2 * (bands[-1][0] - bands[0][0]) / (len(bands) - 1) for bands in (self.cols, self.rows)
        )

    @property
    def are_ambiguous(self) -> bool:
        """Whether blocks are between 1 and 2 pixels wide, so that a wide one looks like two."""
        widths = ((bands[-1][1] - bands[0][0]) / len(bands) for bands in (self.cols, self.rows))
        return not self.has_rooms and any(1.01 < width < 1.99 for width in widths)

    def enlarged(self, tiles: Image.Image, size: tuple[int, int]) -> Image.Image:
        """Draw tiles where the bands put them, in a picture of that `size`."""
        for bands, length in zip((self.cols, self.rows), size, strict=True):
            wide = Image.new("L", (length, tiles.height))
            for index, (start, stop) in enumerate(bands):
                strip = tiles.crop((index, 0, index + 1, tiles.height))
                width = max(round(stop) - round(start), 1)
                wide.paste(strip.resize((width, tiles.height)), (round(start), 0))
            tiles = transposed(wide)
        return tiles

    def cell_at(self, x: float, y: float) -> Cell:
        """Give the tile that is nearest to a point."""
        row, col = (
            max(bisect_right(bands, position, key=itemgetter(0)) - 1, 0)
            for bands, position in ((self.rows, y), (self.cols, x))
        )
        return Cell(row, col)


def layouts(floor: Image.Image) -> Iterator[Bands]:
    """Yield the bands that fit the edges in a mask of floor, the likeliest first."""
    for is_rough in (False, True):
        across, down = _Axis.of(floor, is_rough), _Axis.of(transposed(floor), is_rough)
        if across and down:
            yield from _layouts_of(across, down)


def _layouts_of(across: "_Axis", down: "_Axis") -> Iterator[Bands]:
    is_half_wall = all(abs(2 * x.corridor - x.pitch) <= 0.15 * x.pitch for x in (across, down))
    is_even = max(across.pitch, down.pitch) <= _LONGEST_BLOCK * min(across.pitch, down.pitch)
    # Square rooms with walls of two thicknesses show that one axis has missed some of its lines.
    is_square = abs(across.corridor - down.corridor) <= 1
    has_missed_lines = is_square and abs(across.pitch - down.pitch) > max(2, down.corridor / 4)
    may_be_rooms = is_even and not is_half_wall and not has_missed_lines
    if may_be_rooms and (cols := across.rooms()) and (rows := down.rooms()):
        yield Bands(cols, rows, has_rooms=True)
    # Where walls and corridors alternate, the pitch is two blocks. One axis may show it better.
    least = min(across.pitch, down.pitch)
    for wide, tall in dict.fromkeys([(across.pitch, down.pitch), (least, least)]):
        for parts in (1, 2) if max(wide, tall) <= _LONGEST_BLOCK * least else ():
            if (cols := across.blocks(wide / parts)) and (rows := down.blocks(tall / parts)):
                yield Bands(cols, rows, has_rooms=False)


class _Axis(NamedTuple):
    """Where the columns of a mask of floor turn from wall to floor, and from floor to wall."""

    starts: list[float]
    stops: list[float]
    edges: list[float]  # for each column, the share of its rows that have an edge on their left
    pitch: float  # the usual distance from one start to the next

    @classmethod
    def of(cls, floor: Image.Image, is_rough: bool) -> Self | None:
        """Measure a mask. If it `is_rough`, take only strong edges, and merge those nearby."""
        floor = floor.crop((0, 0, floor.width + 1, floor.height))  # beyond it there is wall
        before = shifted(floor, 1, 0)
        rises = column_shares(ImageChops.subtract(floor, before))
        falls = column_shares(ImageChops.subtract(before, floor))
        starts, stops = _peaks(rises, is_rough), _peaks(falls, is_rough)
        gaps = sorted(b - a for peaks in (starts, stops) for a, b in pairwise(peaks))
        if not (starts and stops and gaps):
            return None
        usual = gaps[len(gaps) // 3]
        pitch = fmean(gap for gap in gaps if abs(gap - usual) <= _tolerance(usual))
        return cls(starts, stops, [sum(pair) for pair in zip(rises, falls, strict=True)], pitch)

    @property
    def corridor(self) -> float:
        """The usual width of a corridor."""
        nexts = ((start, bisect_right(self.stops, start)) for start in self.starts)
        widths = [self.stops[index] - start for start, index in nexts if index < len(self.stops)]
        usual = median([width for width in widths if width < self.pitch] or [0])
        return fmean([width for width in widths if abs(width - usual) <= 1] or [usual])

    def rooms(self) -> list[Band] | None:
        """Give the bands of a maze of rooms, which begin and end with wall."""
        corridor, wall = self.corridor, self.pitch - self.corridor
        if not 0 < wall < 4 * corridor:
            return None
        starts = _evenly([*self.starts, *(stop - corridor for stop in self.stops)], self.pitch)
        starts = [x for x in starts if -1 - wall < x < len(self.edges) + wall - corridor]
        cuts = [cut for start in starts for cut in (start, start + corridor)]
        if not 2 <= len(starts) <= len(self.starts) + len(self.stops) or not self._is_explained_by(
            cuts, self.pitch / 8
        ):
            return None
        return list(pairwise([cuts[0] - wall, *cuts, cuts[-1] + wall]))

    def blocks(self, side: float) -> list[Band] | None:
        """Give the bands of a maze of blocks that are about `side` pixels wide."""
        if side < 1:
            return None
        cuts, size = _evenly([*self.starts, *self.stops], side), len(self.edges) - 1
        before, after = round(cuts[0] / side), round((size - cuts[-1]) / side)
        cuts = [*_between(0, cuts[0], before), *cuts, *_between(size, cuts[-1], after)[::-1]]
        # Most lines of a maze have edges on them. A map's few edges would fit some grid by chance.
        seen = {round(x / side - cuts[0] / side) for x in (*self.starts, *self.stops)}
        is_fit = 5 <= len(cuts) <= 1.5 * len(seen) + 2 and self._is_explained_by(cuts, side / 6)
        return list(pairwise(cuts)) if is_fit else None

    def _is_explained_by(self, cuts: Sequence[float], slack: float) -> bool:
        slack = max(slack, 1.0 if self.pitch >= 8 else 0.7)
        near = {x for cut in cuts for x in range(ceil(cut - slack), int(cut + slack) + 1)}
        explained = sum(share for x, share in enumerate(self.edges) if x in near)
        return explained >= _LEAST_EXPLAINED * sum(self.edges)


def _peaks(shares: list[float], is_rough: bool) -> list[float]:
    """Give the centre of each group of neighbouring columns in which edges are common."""
    ranked = sorted(shares, reverse=True)
    strong = ranked[min(2, len(ranked) - 1)] or ranked[0]  # the border may be much the strongest
    least, join = (_STRONG_PEAK, len(shares) / 100) if is_rough else (_FAINT_PEAK, 0)
    groups = runs((share > least * strong for share in shares), join)
    return [fmean(group, shares[group.start : group.stop]) for group in groups]


def _evenly(positions: Iterable[float], pitch: float) -> list[float]:
    """Give lines about `pitch` apart: the longest chain of `positions`, with its gaps filled."""
    chains: list[list[float]] = []
    for position in sorted(positions):
        for chain in chains:
            steps = round((position - chain[-1]) / pitch)
            if abs(position - chain[-1] - steps * pitch) <= _tolerance(pitch):
                chain.append(position)
                break
        else:
            chains.append([position])
    groups: list[list[float]] = []
    for position in max(chains, key=len):
        if not groups or position - groups[-1][-1] > pitch / 2:
            groups.append([])
        groups[-1].append(position)
    found = [fmean(group) for group in groups]
    lines = [x for a, b in pairwise(found) for x in _between(a, b, round((b - a) / pitch))]
    return [*lines, found[-1]]


def _between(first: float, last: float, steps: int) -> list[float]:
    """Go from `first` towards `last` in even steps, and stop one short."""
    return [first + (last - first) * step / steps for step in range(steps)]


def _tolerance(pitch: float) -> float:
    """Allow for rounding to whole pixels, and for lines of uneven width."""
    return max(pitch / 4, min(1.0, pitch / 2.5))
