"""Drawings: pictures whose walls and corridors differ in width, or are noisy, or have grid lines.

Each guess at the colours, and each box that the maze may fill, is tried in turn. Lines are fitted
to the edges of the walls, and the tiles between them are sampled. The fit with the fewest flaws,
which is the one most like a maze, wins.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from PIL import Image, ImageChops, ImageOps

from mazekit.errors import MazeError
from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.pictures.colours import Scheme, coloured, schemes
from mazekit.formats.pictures.ends import are_apart, with_ends
from mazekit.formats.pictures.flaws import (
    border_share,
    count_cut_walls,
    count_flaws,
    count_gaps,
    misfit,
)
from mazekit.formats.pictures.lattice import Bands, layouts
from mazekit.formats.pictures.marks import End, Mark, find_marks, only_marks
from mazekit.formats.pictures.masks import Box, area, at_least
from mazekit.formats.pictures.outline import maze_boxes, separate_doors
from mazekit.formats.pictures.pixels import decode
from mazekit.formats.pictures.sampling import block_tiles, room_tiles, with_posts
from mazekit.grid import Cell

_FLOOR_SHADE = 150  # above the middle, so that a thin line that was smoothed is still wall
# The negative of a maze is much like a maze. These flaws favour dark walls, and narrow ones.
_LIGHT_WALLS, _WIDE_WALLS, _MARK_ON_WALL = 0.9, 2, 2
_ODD_MARKS = 0.25  # enough to try whether other colours show just two
_MOST_MISFIT = 0.1  # letters in the rooms are less than this share of the ink
# In pixels. Below it, only a picture of a few colours is sharp enough to be read.
_LEAST_BLURRED_PITCH, _FEW_COLOURS = 5.8, 16


class Fit(NamedTuple):
    """One way to read a picture."""

    floor: Image.Image  # a mask with a pixel for each tile
    marks: dict[Cell, End]
    flaws: float
    bands: Bands
    has_light_walls: bool
    misfit: Callable[[], float]  # slow, so it is measured only for the best

    @property
    def is_convincing(self) -> bool:
        return self.flaws <= 1.5 + area(self.floor) / 20

    @property
    def has_ends(self) -> bool:
        return len(self.marks) == 2 or count_gaps(self.floor) == 2

    @property
    def has_border(self) -> bool:
        return border_share(self.floor) < 0.15

    def parsed(self) -> ParsedMaze:
        parsed = with_ends(separate_doors(self.floor) or self.floor, self.marks)
        cols, rows = self.floor.size
        rooms = f"{rows // 2}x{cols // 2} rooms, which are " if self.bands.has_rooms else ""
        light = ", with light walls" if self.has_light_walls else ""
        note = f"read as a drawing of {rooms}{rows}x{cols} tiles{light}"
        parsed = parsed._replace(format="drawing", notes=[note, *parsed.notes])
        doubt = "no route joins the ends; `mazekit show` shows whether the walls were read rightly"
        return parsed.with_warnings([doubt] if are_apart(parsed) else [])


def read(data: bytes) -> ParsedMaze:
    if fit := best_fit(decode(data).colour()):
        return fit.parsed()
    raise MazeError(
        "no even grid of walls and corridors fits this picture; the format image reads it in pixels"
    )


def best_fit(picture: Image.Image) -> Fit | None:
    """Give the likeliest fit, if it matches the picture. Blocks are checked as they are sampled."""
    fit = _likeliest_fit(picture)
    return None if fit and fit.bands.has_rooms and fit.misfit() > _MOST_MISFIT else fit


def _likeliest_fit(picture: Image.Image) -> Fit | None:
    """Give the fit with the fewest flaws, unless it is not convincing and another disagrees."""
    fits = []
    for scheme in schemes(picture):
        for fit in _Fitter(picture, scheme).fits():
            if not fit.flaws:
                return fit
            fits.append(fit)
    # With neither a route nor an outer wall, nothing shows that wall and floor are not swapped.
    joined = [fit for fit in fits if not are_apart(fit.parsed())]
    fits = joined or [fit for fit in fits if fit.has_border]
    best = min(fits, key=lambda fit: fit.flaws, default=None)
    if best is None or best.is_convincing:
        return best
    rivals = [fit for fit in fits if fit.floor.size == best.floor.size]
    rivals = [fit for fit in rivals if fit.has_ends] or rivals
    best = min(rivals, key=lambda fit: fit.flaws)
    return best if all(fit.floor.tobytes() == best.floor.tobytes() for fit in rivals) else None


class _Fitter:
    """Fits a picture under one guess at its colours."""

    def __init__(self, picture: Image.Image, scheme: Scheme) -> None:
        self.picture, self.scheme = picture, scheme
        self.openness = scheme.openness(picture)
        self.floor = at_least(self.openness, _FLOOR_SHADE)
        self.ink = ImageOps.invert(self.floor)
        self._marks_by_corridor: dict[int, list[Mark]] = {}

    @cached_property
    def colour(self) -> Image.Image:
        return coloured(self.picture, apart_from=self.scheme)

    def fits(self) -> Iterator[Fit]:
        """Yield the first fit for each box, or the second if that is a flawless maze of rooms."""
        for box in maze_boxes(self.ink):
            attempts = (self._fit(box, bands) for bands in layouts(self.floor.crop(box)))
            fits = filter(None, attempts)
            if first := next(fits, None):
                second = next(fits, first) if first.flaws else first
                yield second if second.bands.has_rooms and not second.flaws else first

    def _marks(self, bands: Bands) -> list[Mark]:
        corridor = round(bands.corridor)
        if corridor not in self._marks_by_corridor:
            sides = max(corridor / 6, 1), 3 * corridor + 2
            self._marks_by_corridor[corridor] = find_marks(self.picture, self.colour, *sides)
        return self._marks_by_corridor[corridor]

    def _misfit(self, box: Box, bands: Bands, floor: Image.Image) -> float:
        return misfit(floor, bands, self.ink.crop(box), self.colour.crop(box))

    def _fit(self, box: Box, bands: Bands) -> Fit | None:
        is_fine = bands.pitch < _LEAST_BLURRED_PITCH
        if is_fine and (bands.are_ambiguous or not self.picture.crop(box).getcolors(_FEW_COLOURS)):
            return None
        colour = self.colour if self.scheme.wall else only_marks(self.colour, self._marks(bands))
        sample = room_tiles if bands.has_rooms else block_tiles
        if not (sampled := sample(self.openness.crop(box), colour.crop(box), bands)):
            return None
        floor = with_posts(sampled) if bands.has_rooms else sampled
        if (flaws := count_flaws(floor)) is None:
            return None
        cells = _cells_of(self._marks(bands), box, bands, floor)
        is_light = self.scheme.has_light_walls
        flaws += (
            area(ImageChops.difference(sampled, floor))  # posts that no wall touches
            + count_cut_walls(self.ink, box)
            + _LIGHT_WALLS * is_light
            + _WIDE_WALLS * (bands.wall > 1.3 * bands.corridor)
            + _MARK_ON_WALL * sum(not floor.getpixel((col, row)) for row, col in cells)
            + _ODD_MARKS * (len(cells) not in (0, 2))
        )
        fit = Fit(floor, cells, flaws, bands, is_light, partial(self._misfit, box, bands, floor))
        may_be_negative = is_light and 2 * bands.wall > bands.corridor
        is_clear = flaws <= 2 + area(floor) / 100 and count_gaps(floor) <= 2 and fit.has_border
        return fit if is_clear or not may_be_negative else None


def _cells_of(marks: list[Mark], box: Box, bands: Bands, floor: Image.Image) -> dict[Cell, End]:
    """Give the tile that each mark is on, or the gap in the border that it is just outside."""
    cells = {}
    for mark in marks:
        x, y = mark.centre[0] - box[0], mark.centre[1] - box[1]
        row, col = cell = bands.cell_at(x, y)
        beyond = max(-x, -y, x - bands.cols[-1][1], y - bands.rows[-1][1])
        if beyond <= 0 or (beyond <= 3 * bands.corridor and floor.getpixel((col, row))):
            cells[cell] = End([cell], mark.is_green)
    return cells
