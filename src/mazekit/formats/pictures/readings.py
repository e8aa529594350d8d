"""Reading a picture in each way that its colours allow, and keeping one reading or refusing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from PIL import Image

from mazekit._kernels.buffers import ints, zeros
from mazekit._kernels.search.bfs_distances import LevelSearch
from mazekit.errors import AmbiguousReadingError, Choice
from mazekit.formats.legend import Legend
from mazekit.formats.parsed import ParsedMaze, Request, nearest_start
from mazekit.formats.pictures import colours, lattice, masks, pixels, screenshot
from mazekit.formats.pictures.colours import Marker, Palette, Scheme, lightness
from mazekit.formats.pictures.masks import Area, Array, bounds, whole_of
from mazekit.grid import Cell, Grid
from mazekit.maze import grid_of

_ROS_WARNING = (
    "the grey of a ROS map is unknown ground, and is read as wall; "
    "the legend 'wall=black floor=white,#cdcdcd' makes it floor"
)


Given: TypeAlias = tuple[Cell | None, Cell | None]


class End(NamedTuple):
    """A marker or a gap, as the cells that it covers."""

    cells: list[Cell]
    role: str | None = None  # "start" or "goal", if its colour says so


@dataclass
class Candidate:
    """The maze that a picture holds under one choice of colours."""

    format: str
    colouring: "Colouring"
    wall: Array  # a value for each cell
    side: float  # of an open cell, in pixels
    extent: Area  # of the walls, in pixels
    area: Area | None  # of the cells within a rectangular outer wall
    markers: list[End]
    is_regular: bool  # whether the cells are the maze's own, rather than mere pixels
    is_narrow: bool  # whether the corridors are one cell wide
    given: Given = (None, None)  # the caller's start and goal

    @cached_property
    def outline(self) -> masks.Outline:
        return masks.outline(self.wall, self.area)

    def with_ends(self, given: Given) -> "Candidate":
        return replace(self, given=given) if given != self.given else self

    @cached_property
    def own_ends(self) -> tuple[list[Cell], list[Cell], str]:
        """The cells of the start and of the goals in the picture, and what shows them."""
        gaps = [[Cell(*cell) for cell in gap.tolist()] for gap in self.outline.gaps]
        markers = sorted(self.markers, key=lambda end: (end.role != "start", end.cells[0]))
        starts, goals = ([m for m in markers if m.role == role] for role in ("start", "goal"))
        if markers and self.colouring.picture.roles:
            cells = [cell for goal in goals for cell in goal.cells]
            return starts[0].cells if len(starts) == 1 else [], cells, "markers"
        if len(markers) == 2 > len(starts):
            return markers[0].cells, markers[1].cells, "markers"
        if len(markers) == len(gaps) == 1 and set(markers[0].cells).isdisjoint(gaps[0]):
            first, second = (markers[0].cells, gaps[0])[:: 1 if starts else -1]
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
        pairs = zip(self.own_ends[:2], self.given, strict=True)
        return [[given] if given else own for own, given in pairs]

    @cached_property
    def grid(self) -> Grid:
        floor = ~self.outline.wall
        ends = {*self.own_ends[0], *self.own_ends[1], *self.given}
        for marker in self.markers:
            if not ends.isdisjoint(marker.cells):
                floor[tuple(np.transpose(marker.cells))] = True
        return pixels.grid_from(pixels.image_of(floor))

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell.row < self.wall.shape[0] and 0 <= cell.col < self.wall.shape[1]

    @property
    def stands_on_floor(self) -> bool:
        return all(self.holds(end) and self.grid.tile(end) for end in self.given if end)

    @cached_property
    def length(self) -> int | None:
        """The steps between the ends, or None without both of them or without a route."""
        if not (all(self.ends) and self.stands_on_floor):
            return None
        grid, steps = self.grid, zeros(len(self.grid.tiles))
        search = LevelSearch(grid.tiles, grid.stride, steps)
        search.reset(0, len(steps))
        search.start(ints(map(grid.index_of, self.ends[0])))
        search.advance(len(steps))
        found = (steps[grid.index_of(goal)] for goal in self.ends[1])
        return min((length for length in found if length >= 0), default=None)

    @cached_property
    def closure(self) -> int:
        """2 if a wall with few gaps goes round the maze, 1 if that may be only the page, else 0."""
        most_gaps = masks.MOST_GAPS if self.is_whole else 2
        if not self.outline.is_walled or len(self.outline.gaps) > most_gaps:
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
    def has_markers_on_posts(self) -> bool:
        """Whether every other cell from each marker is wall, as in a maze of rooms' negative."""
        alike = [
            self.wall[row % 2 :: 2, col % 2 :: 2]
            for (row, col), *_ in (m.cells for m in self.markers)
        ]
        return bool(alike) and all(np.sum(~cells) <= len(alike) < cells.size / 3 for cells in alike)

    def choice(self) -> Choice:
        shade = "dark" if self.colouring.has_dark_walls else "light"
        label = f"{shade} walls" if self.is_regular else f"{shade} walls, in pixels"
        return Choice(label, {"format": self.format, "legend": self.colouring.legend})

    def parsed(self) -> ParsedMaze:
        starts, goals, source = self.own_ends
        start = nearest_start(self.grid, starts, self.ends[1]) if starts else None
        rows, cols = self.wall.shape
        notes = [f"read as a drawing of {rows}x{cols} cells"] if self.format == "drawing" else []
        if not self.is_regular and (all(self.ends) or self.colouring.nearly_fits):
            notes = [f"lengths are in pixels: the picture is read as {rows}x{cols} cells"]
        if source and start and goals and not any(self.given):
            more = f" and {len(goals) - 1} more" if goals[1:] else ""
            notes.append(f"the ends are the {source}: start {start}, goal {goals[0]}{more}")
        return ParsedMaze(self.grid, start, goals, notes=notes, format=self.format)


class _Squares(NamedTuple):
    wall: Array  # a value for each square
    corner: tuple[int, int]  # the row and column of the first pixel
    side: int


class InputPicture:
    """What all readings share: the colours, the markers, and what the caller said."""

    def __init__(self, image: Image.Image, legend: Legend) -> None:
        self.palette, self.legend = Palette(image), legend
        self.roles = {
            colour: role
            for role in ("start", "goal")
            for colour in colours.colours_named(legend, role)
        }
        self.markers = [patch for colour in self.roles for patch in self.palette.patches(colour)]
        self.markers = self.markers if self.roles else self.palette.markers()
        self.hidden = np.zeros(self.palette.index.shape, bool)  # by the markers
        for marker in self.markers:
            self.hidden[marker.surroundings(0.1)] = True
        self.has_named_colours = "wall" in legend or "floor" in legend

    def role_of(self, marker: Marker) -> str | None:
        return self.roles.get(marker.colour, "start" if marker.is_green else None)

    def colourings(self) -> Iterator["Colouring"]:
        """Yield each choice of wall colours that differs from the others."""
        palette, seen = self.palette, list[Array]()
        named = [palette.scheme_from(self.legend)] if self.has_named_colours else None
        for scheme in named or palette.schemes(self.markers):
            is_wall = palette.wall_colours(scheme)
            noise = 0 if palette.is_sharp else palette.counts[is_wall].sum() / 50
            if all(palette.counts[is_wall != other].sum() > noise for other in seen):
                seen.append(is_wall)
                yield Colouring(self, scheme, is_wall)


class Colouring:
    """A picture under one choice of wall colours, which is read as a drawing or as an image."""

    def __init__(self, picture: InputPicture, scheme: Scheme, is_wall: Array) -> None:
        self.picture, self.scheme, self.is_wall = picture, scheme, is_wall
        palette, named = picture.palette, picture.legend.items()
        ends = (f"{role}={','.join(names)}" for role, names in named if role in ("start", "goal"))
        self.legend = " ".join([str(scheme), *ends])
        self.wall = palette.paint(is_wall)
        wall_colour = palette.counts[is_wall] @ palette.colours[is_wall]
        wall_colour /= max(palette.counts[is_wall].sum(), 1)
        self.has_dark_walls = lightness(wall_colour) < lightness(scheme.floors[0])
        # Whether nothing but one dark colour is wall, so that a blocked route is no guess.
        shades = [c for c in palette.main if is_wall[palette.distances(c).argmin()]]
        self.is_plain = self.has_dark_walls and (len(shades) < 2 or len(palette.main) < 3)
        self.nearly_fits = False  # whether the walls are evenly spaced, but no drawing matches

    @cached_property
    def _unmarked(self) -> Array:
        """The walls, without the markers."""
        wall = self.wall.copy()
        for marker in self.picture.markers:
            wall[marker.area] &= ~marker.pixels
        return wall

    @cached_property
    def _ink(self) -> Array:
        """All that differs from the floor, however faintly."""
        return self.picture.palette.paint(
            self.picture.palette.distances(self.scheme.floors[0]) > 40
        )

    @cached_property
    def _area(self) -> Area | None:
        return masks.maze_area(self._unmarked)

    @cached_property
    def is_mostly_wall(self) -> bool:
        wall = self._unmarked[self._area or bounds(self._unmarked)]
        return bool(wall[bounds(~wall)].mean() > 0.7)

    @cached_property
    def _squares(self) -> "_Squares":
        cells, (left, top, right, _) = pixels.largest_squares(pixels.image_of(~self._unmarked))
        return _Squares(np.asarray(cells) == 0, (top, left), (right - left) // cells.width)

    @cached_property
    def _area_in_squares(self) -> Area | None:
        wall = self._squares.wall
        return self._area if wall.shape == self.wall.shape else masks.maze_area(wall)

    @cached_property
    def _has_narrow_squares(self) -> bool:
        wall = self._squares.wall
        floor = ~wall[self._area_in_squares or bounds(wall)]
        return min(floor.shape) > 2 and pixels.has_narrow_corridors(pixels.image_of(floor))

    @property
    def _has_corridors(self) -> bool:
        """Thin lines are walls and not corridors, unless two markers stand at their tips."""
        if not self._has_narrow_squares or not self.is_mostly_wall:
            return self._has_narrow_squares
        markers = self.picture.markers
        beside = [np.sum(~self._unmarked[marker.surroundings(0)]) for marker in markers]
        return (
            len(markers) == 2
            and all(marker.pixels.size == 1 for marker in markers)
            and max(beside) <= 3
        )

    @cached_property
    def image(self) -> Candidate:
        """Read the largest squares of pixels as cells."""
        (wall, corner, side), is_narrow = self._squares, self._has_narrow_squares
        is_small = self.picture.palette.is_sharp and max(wall.shape) <= 64
        is_regular = self._has_corridors or (is_small and not self.is_mostly_wall)
        if not is_regular and wall.shape == self.wall.shape:
            wall = self.wall  # a marker that is no end may be an obstacle
        markers = []
        for marker in self.picture.markers:
            places = np.argwhere(marker.pixels) + np.array([span.start for span in marker.area])
            if max(marker.pixels.shape) < 1.5 * side:
                places = np.array([marker.centre], int)
            cells = np.unique((places - corner) // side, axis=0)
            cells = cells[((cells >= 0) & (cells < wall.shape)).all(1)]
            is_on_floor = is_regular or self._unmarked[marker.surroundings(0.5)].mean() < 0.5
            if len(cells) and is_on_floor:
                markers.append(
                    End([*map(Cell._make, cells.tolist())], self.picture.role_of(marker))
                )
        extent, area = bounds(self.wall), self._area_in_squares
        return Candidate("image", self, wall, side, extent, area, markers, is_regular, is_narrow)

    @cached_property
    def drawing(self) -> Candidate | None:
        """Read the cells of the first lattice that matches the picture."""
        palette, wall = self.picture.palette, self._unmarked
        # With no outer wall, the outer cells may all be floor, so the whole picture comes first.
        whole = whole_of(wall)
        for area in [self._area] if self._area else [whole, bounds(wall)]:
            for rows, cols in lattice.lattices(wall[area], 3 if palette.is_sharp else 2):
                if area is whole and not (rows.are_whole and cols.are_whole):
                    continue
                self.nearly_fits |= rows.pitch > 1.5 * self._squares.side
                fit = lattice.fit(
                    wall[area], self._ink[area], self.picture.hidden[area], rows, cols
                )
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
        is_empty = not fit.wall[1:-1, 1:-1].any() and len(self.picture.markers) != 2
        if is_empty or (changes < 0.7 and not self._area):
            return None
        markers = []
        for marker in self.picture.markers:
            (y, x), size = marker.centre, min(marker.pixels.shape)
            cell = fit.cell_of(y - area[0].start, x - area[1].start, size)
            if cell is None or size < fit.side / 8:
                continue
            is_inside = all(0 < at < n - 1 for at, n in zip(cell, fit.wall.shape, strict=True))
            if fit.wall[cell] or (is_inside and size > fit.side * (1.3 if fit.lines else 1.7)):
                return None  # the marker hides walls
            if (end := End([cell], self.picture.role_of(marker))) not in markers:
                markers.append(end)
        is_narrow = bool(fit.lines) or pixels.has_narrow_corridors(pixels.image_of(~fit.wall))
        walled = whole_of(fit.wall) if self._area else None
        reading = Candidate(
            "drawing", self, fit.wall, fit.side, area, walled, markers, True, is_narrow
        )
        return reading if reading.connection > 0.3 else None

    def reading(self, format: str | None) -> Candidate | None:
        """Read the cells that the maze was drawn with, or give None if none are found."""
        if format == "drawing":
            return self.drawing
        if self._has_corridors:
            return self.image
        drawing, (squares, _, side) = self.drawing, self._squares
        if drawing and abs(drawing.side - side) < 0.1 * side:
            return replace(self.image, is_regular=True)
        if drawing and format == "image":  # squares that were smoothed, or scaled unevenly
            fills = np.isclose(len(drawing.wall) * drawing.side, len(squares) * side, 0.1)
            return replace(drawing, format="image") if fills else None
        return drawing


def read(image: Image.Image, request: Request) -> ParsedMaze:
    format, legend, given = request.format, request.legend, (request.start, request.goal)
    picture = InputPicture(image, legend)
    if not legend and format != "image" and (icons := screenshot.icons_in(picture.palette)):
        if maze := screenshot.maze_in(picture.palette, icons):
            return ParsedMaze(grid_of(maze), maze.start, maze.goals, format="drawing")
        cause = "this is a copy of a picture by mazekit, and its cells are too small or hidden"
        first = next(picture.colourings()).image.with_ends(given)
        raise _refusal(f"{cause}; the PNG that was saved has them", [first])
    colourings = list(picture.colourings())
    readings = [reading for each in colourings if (reading := each.reading(format))]
    if not picture.has_named_colours:
        readings = [reading for reading in readings if _is_like_a_maze(reading)]
    reading = _in_cells(readings, given) if readings else _in_pixels(colourings, given, format)
    is_certain = picture.has_named_colours or picture.palette.is_ros_map
    is_blocked = all(reading.ends) and reading.stands_on_floor and reading.length is None
    if is_blocked and not is_certain and not reading.colouring.is_plain:
        raise _refusal("no route joins the ends, but the walls' colours are a guess", [reading])
    is_ros_map = picture.palette.is_ros_map and not picture.has_named_colours
    return reading.parsed()._replace(warnings=[_ROS_WARNING] * is_ros_map)


def _is_like_a_maze(reading: Candidate) -> bool:
    """Walls that are light, thick, or in one part of the picture need more evidence."""
    is_part = reading.colouring.picture.palette.share_of_edges(reading.extent) < 0.6
    if is_part and not (reading.closure and reading.length is not None):
        return False
    if reading.colouring.is_mostly_wall:
        return reading.closure == 2 and reading.is_whole
    has_route = reading.own_ends[2] == "markers" and reading.length is not None
    if reading.colouring.has_dark_walls:
        return reading.connection > 0.3 or reading.colouring.is_plain
    return has_route or (reading.closure == 2 and reading.is_whole)


def _best(readings: Sequence[Candidate], *evidence: Callable[[Candidate], Any]) -> list[Candidate]:
    """Keep the readings that do best on the first evidence, of those on the second, and so on."""
    for measure in evidence:
        best = max(map(measure, readings)) if readings[1:] else None
        readings = [r for r in readings if best is None or measure(r) == best]
    return list(readings)


def _in_cells(readings: list[Candidate], given: Given) -> Candidate:
    """Choose among readings whose cells are the maze's own."""
    readings = _best(
        readings,
        lambda r: not r.has_markers_on_posts,
        lambda r: r.closure,
        lambda r: not r.colouring.is_mostly_wall,
        lambda r: r.is_narrow,
    )
    # A drawn route, taken for wall, needs a finer lattice than the walls do.
    fewest = min(reading.wall.size for reading in readings)
    readings = [reading for reading in readings if reading.wall.size < 2 * fewest]
    # The format is settled before the caller's ends are looked at.
    format = _best(readings, lambda r: r.length is not None, lambda r: r.connection)[0].format
    readings = [r.with_ends(given) for r in readings if r.format == format]
    ends = [end for end in given if end]
    if format == "drawing" and not any(all(map(r.holds, ends)) for r in readings):
        drawing = _likeliest([r.with_ends((None, None)) for r in readings])
        in_pixels = replace(drawing.colouring.image, given=given, is_regular=False)
        if not all(map(in_pixels.holds, ends)):
            return drawing
        if any(map(drawing.holds, ends)):
            rows, cols = drawing.wall.shape
            raise _refusal(f"an end is outside this drawing's {rows}x{cols} cells", [in_pixels])
        return replace(in_pixels, format="drawing")  # such ends can only be pixels
    return _likeliest(readings)


def _likeliest(readings: list[Candidate]) -> Candidate:
    readings = _best(
        readings,
        lambda r: r.stands_on_floor,
        lambda r: r.length is not None,
        lambda r: r.is_whole,
        lambda r: all(r.ends) or r.colouring.has_dark_walls,
    )
    readings.sort(key=lambda reading: reading.wall.sum())
    first = readings[0]
    if not all(
        (r.wall.shape, r.length) == (first.wall.shape, first.length) and r.wall[first.wall].all()
        for r in readings
    ):
        raise _refusal("this picture's colours can be read in more than one way", readings)
    # What differs is off the route. In a corridor it is paint, and in the open an obstacle.
    return readings[0 if readings[0].is_narrow else -1]


def _in_pixels(colourings: list[Colouring], given: Given, format: str | None) -> Candidate:
    """Choose the colours of a map, or of a maze that fits no lattice."""
    picture = colourings[0].picture
    palette = picture.palette
    if not (picture.has_named_colours or palette.is_ros_map):
        # A floor is either the lightest of the common colours, or fills much of the picture.
        common = [colour for colour in palette.main if palette.share_of(colour) > 0.03]
        lightest = max(common or palette.main, key=lightness)
        floors = [c for c in palette.main if c == lightest or palette.share_of(c) > 0.3]
        schemes = [Scheme(walls, (f,)) for f in floors for walls in ((), (palette.opposite(f),))]
        distinct = {palette.wall_colours(scheme).tobytes(): scheme for scheme in schemes}
        known = {colouring.is_wall.tobytes(): colouring for colouring in colourings}
        colourings = [
            known.get(mask) or Colouring(picture, scheme, palette.wall_colours(scheme))
            for mask, scheme in distinct.items()
        ]
    choices = [colouring.image.with_ends(given) for colouring in colourings]
    readings = _best(
        choices,
        lambda r: r.stands_on_floor,
        lambda r: all(given) or (all(r.ends) and (bool(r.markers) or r.outline.is_walled)),
        lambda r: r.colouring.has_dark_walls,
    )
    reading = max(readings, key=lambda reading: np.count_nonzero(reading.colouring.wall))
    if format == "drawing":
        raise _refusal("no even grid of walls and corridors fits this picture", [reading])
    if reading.length is None and any(other.length is not None for other in readings):
        raise _refusal("a colour that may be wall or floor blocks the route", readings)
    is_guess = not (format or any(given) or all(reading.ends)) and len(choices) > 1
    if is_guess and reading.colouring.is_mostly_wall:
        raise _refusal("with no ends, nothing shows whether dark or light is wall", choices)
    if not format and all(reading.ends) and not all(given):
        if not reading.colouring.drawing and reading.colouring.nearly_fits:
            raise _refusal("the walls are nearly on a grid, but no grid matches them", [reading])
        is_nick = reading.length is not None and 4 * reading.length < max(reading.wall.shape)
        if is_nick and reading.own_ends[2].startswith("gaps"):
            raise _refusal("the two gaps in the outer wall are too close to be the ends", [reading])
        if not (reading.is_regular or reading.outline.is_walled or palette.is_sharp):
            raise _refusal("neither a grid nor an outer wall is found in this picture", [reading])
    return reading


def _refusal(cause: str, readings: Sequence[Candidate]) -> AmbiguousReadingError:
    """Offer the readings that the caller's ends fit. If there is none, the fault is in the ends."""
    usable = [reading for reading in readings if reading.stands_on_floor]
    for role, end in zip(("start", "goal"), readings[0].given, strict=True):
        if end and not usable:
            readings[0].grid.open_cell(end, role)
    return AmbiguousReadingError(cause, map(Candidate.choice, usable))
