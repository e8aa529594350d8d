"""Reading a picture in each way that its colours allow, and keeping one reading or refusing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from mazekit.errors import AmbiguousReadingError, Choice
from mazekit.formats.parsed import ParsedMaze, Request, nearest_start, steps_from
from mazekit.formats.pictures import lattice, masks, pixels, screenshot
from mazekit.formats.pictures.colours import Palette, Scheme, lightness
from mazekit.formats.pictures.masks import Area, Array, bounds, whole_of
from mazekit.grid import Cell, Grid
from mazekit.maze import grid_of

_ROS_WARNING = (
    "the grey of a ROS map is unknown ground, and is read as wall; "
    "the legend 'wall=black floor=white,#cdcdcd' makes it floor"
)


class End(NamedTuple):
    """A marker, as the cells that it covers. A green one sorts first, as it is the start."""

    is_not_green: bool
    cells: list[Cell]


@dataclass(eq=False)
class Candidate:
    """The maze that a picture holds under one choice of colours."""

    format: str
    colouring: "Colouring"
    wall: Array  # a value for each cell
    side: float  # of an open cell, in pixels
    extent: Area  # of the walls, in pixels
    area: Area | None  # of the cells within a rectangular outer wall
    markers: list[End]
    is_regular: bool = True  # whether the cells are the maze's own, rather than mere pixels
    given: tuple[Cell | None, Cell | None] = (None, None)  # the caller's start and goal

    def with_ends(self, request: Request) -> "Candidate":
        given = request.start, request.goal
        return self if given == self.given else replace(self, given=given)

    @cached_property
    def outline(self) -> masks.Outline:
        return masks.outline(self.wall, self.area)

    @cached_property
    def own_ends(self) -> tuple[list[Cell], list[Cell], str]:
        """The cells of the start and of the goals in the picture, and what shows them."""
        gaps, markers = self.outline.gaps, sorted(self.markers)
        if len(markers) == 2 and markers[1].is_not_green:
            return markers[0].cells, markers[1].cells, "markers"
        if len(markers) == len(gaps) == 1 and set(markers[0].cells).isdisjoint(gaps[0]):
            first, second = (markers[0].cells, gaps[0])[:: -1 if markers[0].is_not_green else 1]
            return first, second, "marker and the gap in the outer wall"
        top, bottom = (
            [Cell(row, col) for col in pixels.gap_in((~self.wall[row]).tobytes())]
            for row in (0, len(self.wall) - 1)
        )
        if len(gaps) == 2 and not (top and bottom):
            return gaps[0], gaps[1], "gaps in the outer wall"
        return top[len(top) // 2 :][:1], bottom if len(self.wall) > 1 else [], ""

    @cached_property
    def ends(self) -> list[list[Cell]]:
        """The cells of the start and of the goals, with the caller's in place of the picture's."""
        return [[it] if it else own for own, it in zip(self.own_ends[:2], self.given, strict=True)]

    @cached_property
    def grid(self) -> Grid:
        floor, ends = ~self.outline.wall, {*self.own_ends[0], *self.own_ends[1], *self.given}
        for marker in self.markers:
            floor[tuple(np.transpose(marker.cells))] |= not ends.isdisjoint(marker.cells)
        return pixels.grid_from(pixels.image_of(floor))

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell.row < self.wall.shape[0] and 0 <= cell.col < self.wall.shape[1]

    @property
    def stands_on_floor(self) -> bool:
        return all(self.holds(end) and self.grid.tile(end) for end in self.given if end)

    @cached_property
    def length(self) -> float:
        """The steps between the ends. It is infinite without both of them, or without a route."""
        if not (all(self.ends) and self.stands_on_floor):
            return inf
        return min(map(steps_from(self.grid, self.ends[0]), self.ends[1]))

    @cached_property
    def closure(self) -> int:
        """2 if a wall with few gaps goes round the maze, 1 if that may be only the page, else 0."""
        if not self.outline.is_walled or len(self.outline.gaps) > (4 if self.is_whole else 2):
            return 0
        return 1 if masks.is_negative(self.wall[self.area or bounds(self.wall)]) else 2

    @cached_property
    def connection(self) -> float:
        """The share of the floor that is in its largest piece."""
        area = (self.area or bounds(self.wall)) if self.outline.is_walled else whole_of(self.wall)
        sizes = masks.Pieces(~self.wall[area], 4).sizes
        return float(sizes.max() / max(sizes.sum(), 1))

    @property
    def is_whole(self) -> bool:
        return self.connection > 0.9

    @property
    def has_markers_in_rooms(self) -> bool:
        """In the negative of a maze of rooms, every other cell from a marker is wall."""
        alike = [self.wall[row % 2 :: 2, col % 2 :: 2] for _, ((row, col), *_) in self.markers]
        return not (alike and all(np.sum(~it) <= len(alike) < it.size / 3 for it in alike))

    @property
    def is_like_a_maze(self) -> bool:
        """Walls that are light, thick, or in one part of the picture need more evidence."""
        is_part = self.colouring.palette.share_of_edges(self.extent) < 0.6
        if is_part and not (self.closure and self.length < inf):
            return False
        is_dark, is_thin = self.colouring.has_dark_walls, not self.colouring.is_mostly_wall
        if is_dark and is_thin:
            return self.connection > 0.3
        if (is_dark or is_thin) and self.own_ends[2] == "markers":
            return self.length < inf or (is_thin and self.closure == 2)
        return self.closure == 2 and self.is_whole and not self.colouring.has_mixed_walls

    def choice(self) -> Choice:
        label = f"{'dark' if self.colouring.has_dark_walls else 'light'} walls"
        options = {"format": self.format, "legend": str(self.colouring.scheme)}
        return Choice(label if self.is_regular else f"{label}, in pixels", options)

    def parsed(self) -> ParsedMaze:
        (starts, goals, source), size = self.own_ends, "x".join(map(str, self.wall.shape))
        start = nearest_start(self.grid, starts, self.ends[1]) if starts else None
        notes = [f"read as a drawing of {size} cells"] if self.format == "drawing" else []
        if not self.is_regular and (all(self.ends) or self.colouring.nearly_fits):
            notes = [f"lengths are in pixels: the picture is read as {size} cells"]
        if source and not any(self.given):
            more = f" and {len(goals) - 1} more" if goals[1:] else ""
            notes.append(f"the ends are the {source}: start {start}, goal {goals[0]}{more}")
        return ParsedMaze(self.grid, start, goals, notes=notes, format=self.format)


class Colouring:
    """A picture under one choice of wall colours, which is read as a drawing or as an image."""

    def __init__(self, palette: Palette, scheme: Scheme) -> None:
        self.palette, self.scheme, is_wall = palette, scheme, palette.wall_colours(scheme)
        self.wall, counts = palette.paint(is_wall), palette.counts[is_wall]
        colour = counts @ palette.colours[is_wall] / max(counts.sum(), 1)
        self.has_dark_walls = lightness(colour) < (floor := lightness(scheme.floors[0]))
        walls = [main for main in palette.main if is_wall[palette.distances(main).argmin()]]
        self.has_mixed_walls = len({lightness(it) < floor for it in walls}) > 1  # light and dark
        # Whether nothing but one dark colour is wall, so that a blocked route is no guess.
        self.is_plain = self.has_dark_walls and len(walls) < 2
        self.nearly_fits = False  # whether the walls are evenly spaced, but no drawing matches
        self.unmarked = self.wall.copy() if palette.markers else self.wall
        for marker in palette.markers:
            self.unmarked[tuple(marker.points.T)] = False

    @cached_property
    def _area(self) -> Area | None:
        return masks.maze_area(self.unmarked)

    @cached_property
    def is_mostly_wall(self) -> bool:
        wall = self.unmarked[self._area or bounds(self.unmarked)]
        return bool(wall[bounds(~wall)].mean() > 0.7)

    @cached_property
    def image(self) -> Candidate:
        """Read the largest squares of pixels as cells."""
        squares, (left, top, right, _) = pixels.largest_squares(pixels.image_of(~self.unmarked))
        wall, side = np.asarray(squares) == 0, (right - left) // squares.width
        for marker in self.palette.markers if side > 1 else ():  # it covers the centre of its cell
            if (abs((marker.centre - (top, left)) % side - side / 2) >= marker.shape / 2).any():
                wall, side, top, left = self.unmarked, 1, 0, 0
        is_pixels = wall.shape == self.wall.shape
        area = self._area if is_pixels else masks.maze_area(wall)
        # Thin lines are walls and not corridors, unless two markers stand at their tips.
        beside = [np.sum(~self.unmarked[it.surroundings(0)]) for it in self.palette.markers]
        are_tips = len(beside) == 2 and max(beside) <= 3
        is_regular = masks.has_narrow_corridors(wall[area or bounds(wall)])
        is_regular = is_regular and (are_tips or not self.is_mostly_wall)
        markers, is_small = [], self.palette.is_sharp and max(wall.shape) <= 64
        for marker in self.palette.markers:
            cells = np.unique((marker.points - (top, left)) // side, axis=0)
            cells = cells[((cells >= 0) & (cells < wall.shape)).all(1)].tolist()
            is_on_floor = self.unmarked[marker.surroundings(0.5)].mean() < 0.5
            if cells and (is_regular or is_small or is_on_floor):
                markers.append(End(not marker.is_green, [*map(Cell._make, cells)]))
        wall = self.wall if is_pixels and not is_regular else wall  # a marker may be an obstacle
        return Candidate("image", self, wall, side, bounds(self.wall), area, markers, is_regular)

    @cached_property
    def drawing(self) -> Candidate | None:
        """Read the cells of the first lattice that matches the picture."""
        palette, wall, whole = self.palette, self.unmarked, whole_of(self.wall)
        # With no outer wall, the outer cells may all be floor, so the whole picture comes first.
        for area in [self._area] if self._area else [whole, bounds(wall)]:
            for rows, cols in lattice.lattices(wall[area], 3 if palette.is_sharp else 2):
                if area is whole and not (rows.are_whole and cols.are_whole):
                    continue
                self.nearly_fits |= rows.pitch > 1.5 * self.image.side
                ink = palette.paint(palette.distances(self.scheme.floors[0]) > 40, area)
                fit = lattice.fit(wall[area], ink, palette.hidden[area], rows, cols)
                if fit and (reading := self._from_fit(fit, area)):
                    return reading
        return None

    def _from_fit(self, fit: lattice.Fit, area: Area) -> Candidate | None:
        solid_sides = sum(np.rot90(fit.wall, turn)[0].mean() > 0.85 for turn in range(4))
        if fit.lines and (self._area or solid_sides > 1):  # the picture's edge may stand for a wall
            ends = np.array([[side.start, side.stop] for side in area])
            fit = fit.with_posts(ends == [[0, length] for length in self.wall.shape])
        # A few obstacles may fit a lattice by chance. Most lines of a maze differ from the next.
        changes = min(np.diff(fit.wall, axis=axis).any(1 - axis).mean() for axis in (0, 1))
        posts = np.outer(*fit.lines) if fit.lines else False
        is_empty = not (fit.wall & ~(posts | fit.border))[bounds(~fit.wall)].any()
        if is_empty or (changes < 0.7 and not self._area):
            return None
        markers = []
        for marker in self.palette.markers:
            size = int(marker.shape.min())
            cell = fit.cell_of(marker.centre - (area[0].start, area[1].start), size)
            if not cell and len(self.palette.markers) == 2:
                return None  # an end is outside these cells, so they are only part of the maze
            if cell and size >= fit.side / 8 and End(not marker.is_green, [cell]) not in markers:
                markers.append(End(not marker.is_green, [cell]))
                if fit.wall[cell] or (size > 1.7 * fit.side and not fit.border[cell]):
                    return None  # the marker hides walls
        walled = whole_of(fit.wall) if self._area else None
        reading = Candidate("drawing", self, fit.wall, fit.side, area, walled, markers)
        return reading if reading.connection > 0.3 else None

    def reading(self, format: str | None) -> Candidate | None:
        """Read the cells that the maze was drawn with, or give None if none are found."""
        if format != "drawing" and self.image.is_regular:
            return self.image
        if not (drawing := self.drawing) or format == "drawing":
            return drawing
        if abs(drawing.side - (image := self.image).side) < 0.1 * image.side:
            return replace(image, is_regular=True)
        # In an image, only squares that were smoothed or scaled unevenly are a drawing's cells.
        fills = np.isclose(len(drawing.wall) * drawing.side, len(image.wall) * image.side, 0.1)
        return drawing if not format else replace(drawing, format="image") if fills else None


def read(image: Image.Image, request: Request) -> ParsedMaze:
    palette, is_named = Palette(image), bool(request.legend)
    schemes = palette.schemes(request.legend)
    if not is_named and request.format != "image" and (icons := screenshot.icons_in(palette)):
        if maze := screenshot.maze_in(palette, icons):
            return ParsedMaze(grid_of(maze), maze.start, maze.goals, format="drawing")
        cause = "this is a copy of a picture by mazekit, and its cells are too small or hidden"
        first = Colouring(palette, schemes[0]).image.with_ends(request)
        raise _refusal(f"{cause}; the PNG that was saved has them", [first])
    colourings = [Colouring(palette, scheme) for scheme in schemes]
    found = filter(None, (colouring.reading(request.format) for colouring in colourings))
    is_certain = is_named or palette.is_ros_map
    if readings := [reading for reading in found if is_named or reading.is_like_a_maze]:
        reading = _in_cells(readings, request)
    else:
        known = {colouring.scheme: colouring for colouring in colourings}
        schemes = schemes if is_certain else palette.map_schemes()
        reading = _in_pixels([known.get(s) or Colouring(palette, s) for s in schemes], request)
    is_blocked = all(reading.ends) and reading.stands_on_floor and reading.length == inf
    is_plain = reading.colouring.is_plain and (readings or any(reading.given))
    if is_blocked and not (is_certain or is_plain):
        others = [it for c in colourings if (it := c.image.with_ends(request)).length < inf]
        cause = "no route joins the ends, but the walls' colours are a guess"
        raise _refusal(cause, [reading, *others[:2]])
    return reading.parsed()._replace(warnings=[_ROS_WARNING] * (is_certain and not is_named))


def _best(readings: list[Candidate], *evidence: Callable[[Candidate], Any]) -> list[Candidate]:
    """Keep the readings that do best on the first evidence, of those on the second, and so on."""
    for measure in evidence:
        if readings[1:]:
            best = max(map(measure, readings))
            readings = [reading for reading in readings if measure(reading) == best]
    return readings


def _in_cells(readings: list[Candidate], request: Request) -> Candidate:
    """Choose among readings whose cells are the maze's own."""
    readings = _best(readings, lambda r: r.has_markers_in_rooms, lambda r: r.closure)
    # A drawn route, taken for wall, needs a finer lattice than the walls do. The cells and the
    # format are settled before the caller's ends are looked at.
    first = min(readings, key=lambda reading: reading.wall.size)
    readings = [r for r in readings if r.wall.size < 2 * first.wall.size]
    format = _best(readings, lambda r: r.length < inf, lambda r: r.connection)[0].format
    readings = [reading for reading in readings if reading.format == format]
    ends = [end for end in (request.start, request.goal) if end]
    are_cells = format == "image" or any(all(map(r.holds, ends)) for r in readings)
    choices = [reading.with_ends(request) for reading in readings] if are_cells else readings
    readings = _best(
        choices,
        lambda r: r.stands_on_floor,
        lambda r: r.length < inf,
        lambda r: r.is_whole,
        lambda r: all(r.ends) or r.colouring.has_dark_walls,
    )
    first, *others = sorted(readings, key=lambda reading: reading.wall.sum())
    is_open = not masks.has_narrow_corridors(first.wall[first.area or bounds(first.wall)])
    if not first.closure and first.length < inf:  # the route may cross an obstacle
        longer = (r for r in choices if r.length > first.length and r not in others)
        others += [r for r in longer if r.stands_on_floor and all(r.ends) and r.connection > 0.5]
    for other in others:
        is_alike = (other.wall.shape, other.length) == (first.wall.shape, first.length)
        if not (is_alike and other.wall[first.wall].all()):
            raise _refusal(
                "this picture's colours can be read in more than one way", [first, *others]
            )
    # What differs is off the route. In a corridor it is paint, and in the open an obstacle.
    best = others[-1] if others and is_open else first
    if are_cells or not all(map(best.colouring.image.holds, ends)):
        return best
    in_pixels = replace(best.colouring.image.with_ends(request), is_regular=False)
    if any(map(best.holds, ends)):
        size = "x".join(map(str, best.wall.shape))
        raise _refusal(f"an end is outside this drawing's {size} cells", [in_pixels])
    return replace(in_pixels, format="drawing")  # such ends can only be pixels


def _in_pixels(colourings: list[Colouring], request: Request) -> Candidate:
    """Choose the colours of a map, or of a maze that fits no lattice."""
    choices = [colouring.image.with_ends(request) for colouring in colourings]
    readings = _best(
        choices,
        lambda r: r.stands_on_floor,
        lambda r: all(r.given) or (all(r.ends) and (bool(r.markers) or r.outline.is_walled)),
        lambda r: r.colouring.has_dark_walls,
    )
    best = max(readings, key=lambda reading: np.count_nonzero(reading.colouring.wall))
    if request.format == "drawing":
        raise _refusal("no even grid of walls and corridors fits this picture", [best])
    if best.length == inf > min(reading.length for reading in readings):
        raise _refusal("a colour that may be wall or floor blocks the route", readings)
    if request.format or all(best.given):
        return best
    if not all(best.ends):
        if best.colouring.is_mostly_wall and choices[1:] and not any(best.given):
            raise _refusal("with no ends, nothing shows whether dark or light is wall", choices)
    elif not best.colouring.drawing and best.colouring.nearly_fits:
        raise _refusal("the walls are nearly on a grid, but no grid matches them", [best])
    elif 4 * best.length < max(best.wall.shape) and best.own_ends[2].startswith("gaps"):
        raise _refusal("the two gaps in the outer wall are too close to be the ends", [best])
    elif not (best.outline.is_walled or best.colouring.palette.is_sharp):
        raise _refusal("neither a grid nor an outer wall is found in this picture", [best])
    return best


def _refusal(cause: str, readings: Sequence[Candidate]) -> AmbiguousReadingError:
    """Offer the readings that the caller's ends fit. If there is none, the fault is in the ends."""
    usable = [reading for reading in readings if reading.stands_on_floor]
    for role, end in zip(("start", "goal"), readings[0].given, strict=True):
        if end and not usable:
            readings[0].grid.open_cell(end, role)
    return AmbiguousReadingError(cause, map(Candidate.choice, usable))
