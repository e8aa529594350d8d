"""What a picture shows, as plain data that every way of drawing shares."""

from collections.abc import Iterable
from typing import NamedTuple

from mazekit._kernels.output.paint import overpaint, shade
from mazekit.grid import MONSTER, TREASURES, WALL, Cell, Grid, byte_table
from mazekit.maze import Maze, grid_of
from mazekit.render.palette import COOL, FIRST_SHADE, LAST_SHADE, CellKind, Ramp
from mazekit.search.route import Route

EAST, SOUTH = 1, 2  # the bits of `Scene.links`


class Scale(NamedTuple):
    """What the shades measure, from 0 up to `top`."""

    name: str
    top: float
    ramp: Ramp


class Numbers(NamedTuple):
    """A figure for each shaded cell: its value, or what that falls short of `short_of`."""

    values: memoryview
    short_of: int | None = None

    def text(self, place: int) -> str:
        if self.short_of is None:
            return figure(self.values[place], decimals=1)
        shortfall = self.short_of - self.values[place]
        return figure(shortfall) if shortfall > 0 else ""


class Trail(NamedTuple):
    """A line through cells. Each byte of `steps` is a place in `STEPS`."""

    start: Cell
    steps: bytes


class Scene(NamedTuple):
    """A layer has a byte for each cell, in row order, or is empty if the scene needs none."""

    maze: Maze
    title: str
    caption: str
    ground: bytes  # layer: the ink that fills each cell
    marks: bytes  # layer: the ink of what stands on each cell, or 0
    smell: bytes = b""  # layer: CellKind.SMELL or 0
    links: bytes = b""  # layer: whether an explorer moved between each cell and the next
    pins: tuple[
        tuple[Cell, CellKind], ...
    ] = ()  # marks that must be seen however small the cells are
    route: Trail | None = None
    scale: Scale | None = None
    numbers: Numbers | None = None
    keys: tuple[CellKind, ...] = ()  # the legend
    fades_walls: bool = False  # whether dark walls would drown the overlay, once cells are small
    progress: str = ""  # stands in for the caption during an animation

    @property
    def ramp(self) -> Ramp:
        return self.scale.ramp if self.scale else COOL

    def flattened(self) -> bytes:
        """Merge the layers, for cells so small that each can show just one colour."""
        layer = bytearray(self.ground)
        if self.smell:
            coat(layer, self.smell, (CellKind.NOT_LEGAL, FIRST_SHADE))
        # Jumps are left out: they would hide the shades, which say more.
        coat(layer, self.marks.replace(bytes([CellKind.JUMP]), bytes(1)), range(256))
        return bytes(layer)

    def faded(self) -> "Scene":
        """Pale the walls, and leave out the treasure that the overlay does not change."""
        ground = self.ground.replace(bytes([CellKind.WALL]), bytes([CellKind.FADED_WALL]))
        keys = (CellKind.FADED_WALL if ink == CellKind.WALL else ink for ink in self.keys)
        return self._replace(
            ground=ground,
            marks=self.marks.translate(bytes.maketrans(_UNCHANGED, bytes(len(_UNCHANGED)))),
            keys=tuple(ink for ink in keys if ink not in _UNCHANGED),
        )

    def worth(self, place: int) -> int:
        """Give the treasure on a cell."""
        row, col = divmod(place, self.maze.cols)
        return TREASURES.get(grid_of(self.maze).tile((row, col)), 0)


_GROUND = byte_table({WALL: CellKind.WALL}, CellKind.FLOOR)
_MARKS = byte_table({MONSTER: CellKind.MONSTER} | dict.fromkeys(TREASURES, CellKind.TREASURE))
_UNCHANGED = bytes([CellKind.COLLECTED, CellKind.STRANDED])
_MOST_PINS = 32


def bare_scene(maze: Maze) -> Scene:
    """Lay out a maze with no overlay, and as yet no legend."""
    grid = grid_of(maze)
    tiles = layer_of(grid, grid.tiles)
    marks = bytearray(tiles.translate(_MARKS))
    ends = [(goal, CellKind.GOAL) for goal in maze.goals]
    ends += [(maze.start, CellKind.START)] if maze.start else []
    for (row, col), ink in ends:
        marks[row * maze.cols + col] = ink
    monsters = maze.monsters if tiles.count(MONSTER) <= _MOST_PINS else ()
    pins = [(cell, CellKind.MONSTER) for cell in monsters]
    pins += [end for end in ends if end[1] == CellKind.START or len(maze.goals) <= _MOST_PINS]
    title = f"{maze.rows} x {maze.cols} maze"
    return Scene(maze, title, "", tiles.translate(_GROUND), bytes(marks), pins=tuple(pins))


def with_legend(scene: Scene, *also: CellKind) -> Scene:
    """Give a scene a key for each ink that it uses."""
    used = {*also, *(ink for _, ink in scene.pins)}
    used |= {
        ink for ink in CellKind if ink in scene.ground or ink in scene.marks or ink in scene.smell
    }
    used |= {CellKind.ROUTE} if scene.route and scene.route.steps else set()
    return scene._replace(keys=tuple(sorted(used)))


def layer_of(grid: Grid, ringed: bytes | bytearray) -> bytes:
    """Drop the ring from a buffer that is laid out like the tiles, looping over the short side."""
    if grid.rows <= grid.cols:
        return b"".join(grid.without_ring(ringed))
    layer = bytearray(grid.rows * grid.cols)
    for col in range(grid.cols):
        layer[col :: grid.cols] = ringed[grid.index_of((0, col)) : -grid.stride : grid.stride]
    return bytes(layer)


def coat(layer: bytearray, inks: bytes, covered: Iterable[int]) -> None:
    """Lay `inks` over those cells of `layer` that hold one of the `covered` inks."""
    _require_same_size(layer, inks)
    overpaint(layer, inks, byte_table(dict.fromkeys(covered, 1)))


def shaded(ground: bytes, values: memoryview, zero: float, top: float, until: float) -> bytes:
    """Shade the cells with values up to `until`, from `zero` (palest) to `top` (darkest)."""
    _require_same_size(ground, values)
    layer = bytearray(ground)
    unit = ((top - zero) or 1) / (LAST_SHADE - FIRST_SHADE)
    shade(values, zero, unit, until, FIRST_SHADE, LAST_SHADE, layer)
    return bytes(layer)


def trail_of(route: Route) -> Trail:
    """Take a route's steps as they are stored, since building its cells takes a Python loop."""
    return Trail(route._start, route._steps)


def figure(number: float, decimals: int = 2) -> str:
    """Write a whole number as one, and any other to a few decimals."""
    return f"{number:.{decimals}f}".rstrip("0").rstrip(".")


def counted(count: float, noun: str) -> str:
    return f"{figure(count)} {noun}{'' if count == 1 else 's'}"


def _require_same_size(layer: bytes | bytearray, other: bytes | memoryview) -> None:
    if len(layer) != len(other):  # the kernels run unchecked
        raise ValueError(f"{len(other)} values do not fit a layer of {len(layer)} cells")
