"""Fitting evenly spaced rows and columns to a mask of walls, and checking the fit.

Along each axis, walls begin at one set of evenly spaced places and end at another. The Fourier
transform of those edges gives the spacing, or pitch. The cells between the edges are sampled, drawn
again, and compared with the mask.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from mazekit.formats.pictures.masks import Array, Pieces, bounds, dilated
from mazekit.grid import Cell

# The share of the edges that agree with a pitch: to try it, and to try no finer one.
_LIKELY, _CERTAIN = 0.6, 0.85
_THIN = 0.36  # of the pitch; a narrower band is a line between cells


class Bands(NamedTuple):
    """The rows or the columns of a lattice."""

    edges: Array  # in pixels; one more than there are bands
    is_line: Array  # whether each band lies where walls begin, and not where they end
    pitch: float
    line: float  # the width of those bands, or 0 if walls begin and end at the same places

    @property
    def centres(self) -> Array:
        return np.asarray((self.edges[:-1] + self.edges[1:]) / 2)

    @property
    def are_whole(self) -> bool:
        """Whether no band is cut short by the edge of the mask."""
        return bool(max(np.ptp(np.diff(self.edges)[self.is_wide]), self.edges[0]) < 3)

    @property
    def is_wide(self) -> Array:
        """Whether each band is of the wider kind."""
        return self.is_line if 2 * self.line > self.pitch else ~self.is_line


class Fit(NamedTuple):
    """The cells of a lattice that matches the mask."""

    wall: Array  # a value for each cell
    centres: Sequence[Array]  # of the rows and of the columns, in pixels
    side: float  # of an open cell, in pixels
    lines: Sequence[Array] = ()  # in a maze of rooms, which rows and columns are thin walls

    def with_posts(self, walled_sides: Array) -> "Fit":
        """Complete a maze of rooms, whose picture may not show lone posts or an outer wall.

        `walled_sides` says for the top and bottom, and the left and right, whether to add one.
        """
        more = (walled_sides & ~np.array([line[[0, -1]] for line in self.lines])).astype(int)
        lines = [np.pad(self.lines[axis], more[axis], constant_values=True) for axis in (0, 1)]
        centres = [np.pad(self.centres[a], more[a], "reflect", reflect_type="odd") for a in (0, 1)]
        wall = np.pad(self.wall, more, constant_values=True) | np.outer(*lines)
        kept = tuple(slice(max(side.start - 1, 0), side.stop + 1) for side in bounds(~wall))
        centres, lines = ([each[axis][kept[axis]] for axis in (0, 1)] for each in (centres, lines))
        return Fit(wall[kept], centres, self.side, lines)

    @property
    def border(self) -> Array:
        return np.pad(np.zeros(np.subtract(self.wall.shape, 2), bool), 1, constant_values=True)

    def cell_of(self, place: Array, size: float) -> Cell | None:
        """Give the cell of a marker, or the gap in the outer wall that it is beside."""
        away = [np.abs(self.centres[axis] - place[axis]) for axis in (0, 1)]
        if not self.border[away[0].argmin(), away[1].argmin()]:
            lines = self.lines or (False, False)  # among thin walls, it is in a room
            return Cell(*(int(np.where(lines[a], np.inf, away[a]).argmin()) for a in (0, 1)))
        lengths = np.where(self.border & ~self.wall, np.hypot(away[0][:, None], away[1]), np.inf)
        cell = Cell(*divmod(int(lengths.argmin()), len(away[1])))
        return cell if lengths[cell] < 3 * np.diff(self.centres[0]).mean() + size / 2 else None


class _Axis:
    """Where walls begin and end, from the top of a mask to its bottom."""

    def __init__(self, wall: Array) -> None:
        self.length = len(wall)
        changes = (wall[1:] & ~wall[:-1], wall[:-1] & ~wall[1:])
        self.profiles = np.pad([change.sum(1, np.int32) for change in changes], ((0, 0), (1, 1)))
        self.size = 1 << (32 * self.length).bit_length()  # padding makes the pitch more exact
        self.spectra = np.fft.rfft(self.profiles, self.size)
        self.agreement = np.abs(self.spectra).sum(0) / max(self.profiles.sum(), 1)

    def frequencies(self, least_pitch: float) -> list[int]:
        """List those that most edges agree with, the lowest first."""
        agreement = self.agreement
        is_peak = (agreement == dilated(agreement, 4)) & (agreement > _LIKELY)
        peaks = np.flatnonzero(is_peak)
        peaks = peaks[(peaks > 2.4 * self.size / self.length) & (peaks <= self.size / least_pitch)]
        certain = np.flatnonzero(agreement[peaks] > _CERTAIN)
        return [*map(int, peaks[: certain[0] + 1][-3:] if len(certain) else peaks[:3])]

    def bands(self, frequency: int) -> Bands:
        pitch = self.size / frequency
        begin, end = -np.angle(self.spectra[:, frequency]) / (2 * np.pi) * pitch
        line = (end - begin) % pitch
        steps = pitch * np.arange(-2, self.length / pitch + 2)
        if min(line, pitch - line) < 0.6:
            line, edges = 0, self._snapped(begin + steps, self.profiles.sum(0), pitch)
        else:
            begins = self._snapped(begin + steps, self.profiles[0], pitch)
            ends = self._snapped(begin + line + steps, self.profiles[1], pitch)
            ends = np.clip(ends, begins + 1, np.append(begins[1:] - 1, ends[-1] + pitch))
            edges = np.column_stack([begins, ends]).ravel().astype(int)
        is_line = (np.arange(len(edges) - 1) % 2 == 0) & (line > 0)
        # A band that the edge of the mask cuts in half is left out, unless it is a thin wall.
        inside = edges.clip(0, self.length)
        is_thin = is_line & (line < _THIN * pitch)
        least = np.where(is_thin, 1, np.maximum(np.diff(edges) * 0.55, 1).astype(int))
        kept = np.flatnonzero(np.diff(inside) >= least)
        first, last = (kept[0], kept[-1] + 1) if len(kept) else (0, 0)
        return Bands(inside[first : last + 1], is_line[first:last], pitch, line)

    def _snapped(self, places: Array, profile: Array, pitch: float) -> Array:
        """Move each place to the strongest edge near it, since scaling rounds them unevenly."""
        reach = max(0.12 * pitch, 0.9)
        near = np.round(places).astype(int)[:, None] + np.arange(-int(reach) - 1, int(reach) + 2)
        away = np.abs(near - places[:, None])
        strength = np.where(away <= reach, profile[near.clip(0, self.length)], 0)
        strength[strength < 0.3 * pitch] = 0  # too short for the side of a cell
        return np.asarray(near[np.arange(len(near)), (strength - away / pitch).argmax(1)])


def lattices(wall: Array, least_pitch: float) -> Iterator[tuple[Bands, Bands]]:
    """Propose rows and columns, the widest first."""
    down, across = _Axis(wall), _Axis(wall.T)
    frequencies = down.frequencies(least_pitch), across.frequencies(least_pitch)
    for tall, wide in product(*frequencies):
        rows, cols = down.bands(tall), across.bands(wide)
        is_oblong = max(rows.pitch, cols.pitch) > 2.6 * min(rows.pitch, cols.pitch)
        if not is_oblong and all(len(b.edges) > 4 and np.diff(b.edges).all() for b in (rows, cols)):
            yield rows, cols


def fit(wall: Array, ink: Array, hidden: Array, rows: Bands, cols: Bands) -> Fit | None:
    """Sample the cells, and give None unless they match the mask.

    `ink` masks all that differs from the floor, however faintly. Markers cover the `hidden` pixels.
    """
    shares, lines = _sampled(wall, rows, cols), (rows.is_line, cols.is_line)
    cells, is_clear = shares > 0.5, abs(shares - 0.5) > 0.3
    if _has_seams(shares, rows, cols):
        side = min(max(bands.line, bands.pitch - bands.line) for bands in (rows, cols))
        is_seam, hidden = ~np.outer(rows.is_wide, cols.is_wide), hidden.copy()
        hidden[_span(rows, cols)] |= _drawn(is_seam, rows, cols)
        centres = [bands.centres[bands.is_wide] for bands in (rows, cols)]
        blocks = Fit(cells[np.ix_(rows.is_wide, cols.is_wide)], centres, side)
        return blocks if _matches(wall, hidden, cells | is_seam, rows, cols, side) else None
    side = min(bands.pitch - bands.line for bands in (rows, cols))
    if has_rooms := all(0 < bands.line < _THIN * bands.pitch for bands in (rows, cols)):
        is_clear |= np.outer(*lines)  # a post is too small to sample
        is_clear |= np.outer(~lines[0], ~lines[1]) & (shares < 0.4)  # a room may hold a letter
        # A line of another colour that crosses some open passages is a wall. A grid crosses all.
        is_inked = _in_passages(_sampled(ink, rows, cols), rows, cols, cells) > 0.9
        if is_inked.any() and is_inked.mean() < 0.8:
            return None
    is_clear |= _sampled(hidden, rows, cols) > 0
    if is_clear.all() and _matches(wall, hidden, cells, rows, cols, side):
        return Fit(cells, (rows.centres, cols.centres), side, lines if has_rooms else ())
    return None


def _has_seams(shares: Array, rows: Bands, cols: Bands) -> bool:
    """Say whether the narrow bands are only grid lines between blocks of wall and floor."""
    width = max(min(bands.line, bands.pitch - bands.line) / bands.pitch for bands in (rows, cols))
    blocks = shares[np.ix_(rows.is_wide, cols.is_wide)] > 0.5
    blocks = blocks[1:-1, 1:-1] if min(blocks.shape) > 4 else blocks
    if not 0 < width < _THIN or blocks.mean() > 0.85:
        return False
    is_shut = _in_passages(shares, rows, cols, np.zeros(shares.shape, bool)) > 0.5
    return bool(is_shut.all() or (blocks.any() and not is_shut.any()))


def _in_passages(values: Array, rows: Bands, cols: Bands, walls: Array) -> Array:
    """Give the values of the narrow cells that are not `walls`, and lie between two low ones."""
    found = []
    for grid, shut, along, other in ((values, walls, rows, cols), (values.T, walls.T, cols, rows)):
        is_low, narrow = (grid < 0.5) & other.is_wide, 1 + np.flatnonzero(~along.is_wide[1:-1])
        found.append(grid[narrow][is_low[narrow - 1] & is_low[narrow + 1] & ~shut[narrow]])
    return np.concatenate(found)


def _sampled(mask: Array, rows: Bands, cols: Bands) -> Array:
    """Give the share of each cell's middle that is set. A thin wall may be a pixel out of place."""

    def merged(values: Array, bands: Bands) -> Array:
        lines = []
        for (low, high), is_line in zip(pairwise(bands.edges), bands.is_line, strict=True):
            if is_line and bands.line < 3 and bands.pitch > 6:
                lines.append(values[max(low - 1, 0) : high + 1].max(0))
            else:
                inset = (high - low + 1) // 4
                lines.append(values[low + inset : high - inset].mean(0, np.float32))
        return np.array(lines, np.float32).T

    return merged(merged(mask, rows), cols)


def _span(rows: Bands, cols: Bands) -> tuple[slice, slice]:
    return slice(rows.edges[0], rows.edges[-1]), slice(cols.edges[0], cols.edges[-1])


def _drawn(cells: Array, rows: Bands, cols: Bands) -> Array:
    return cells.repeat(np.diff(rows.edges), 0).repeat(np.diff(cols.edges), 1)


def _matches(
    wall: Array, hidden: Array, cells: Array, rows: Bands, cols: Bands, side: float
) -> bool:
    """Draw the cells again. Letters and specks may differ, but nothing that could stop a route."""
    wall, sure = wall[_span(rows, cols)], ~hidden[_span(rows, cols)]
    drawn = _drawn(cells, rows, cols)
    slack = 0 if side < 3.5 else max(1, int(0.14 * side))
    extra, missing = wall & sure & ~dilated(drawn, slack), drawn & sure & ~dilated(wall, slack)
    if slack:  # the frame of a plot runs along the edge, and across the gaps
        extra = np.pad(extra[slack:-slack, slack:-slack], slack)
    if _longest(missing) > max(0.4 * side, 1) or _longest(extra) >= 1.5 * side:
        return False
    if not extra.any():
        return True
    # A letter stands free of the walls.
    pieces = Pieces(wall)
    is_attached = np.bincount(pieces.labels[drawn & sure], minlength=len(pieces.sizes)) > 0
    return _longest(extra & is_attached[pieces.labels]) < max(0.7 * (side - 2 * slack), 2)


def _longest(mask: Array) -> int:
    return int(Pieces(mask).lengths.max()) if mask.any() else 0
