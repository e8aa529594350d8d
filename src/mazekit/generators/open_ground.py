"""Mazes of open ground: random walls, left as they are or smoothed into a cave."""

from collections.abc import Callable

from mazekit._kernels.generators.noise import smooth
from mazekit._kernels.search.components import Components
from mazekit.generators.builder import GridBuilder
from mazekit.grid import FLOOR, WALL

_SMOOTHING_ROUNDS = 4


def _scatter(builder: GridBuilder, walls: float) -> bytearray:
    _scatter_walls(builder, walls)
    return _largest_component(builder)


def _caves(builder: GridBuilder, walls: float) -> bytearray:
    """Smooth random walls and keep the largest cave. If it is small, retry with fewer walls."""
    while True:
        _scatter_walls(builder, walls)
        spare = bytearray(len(builder.tiles))
        for _ in range(_SMOOTHING_ROUNDS):
            smooth(builder.tiles, builder.rows, builder.cols, spare)
            builder.tiles, spare = spare, builder.tiles
        builder.tiles = _largest_component(builder)
        if 4 * builder.tiles.count(FLOOR) > (builder.rows - 2) * (builder.cols - 2):
            return builder.tiles
        if walls == 0:  # too narrow for any cave, so it stays a plain room
            return _scatter(builder, 0)
        walls = max(0, walls - 0.05)


def _scatter_walls(builder: GridBuilder, walls: float) -> None:
    """Make a room in which the share `walls` of the inner cells is wall."""
    builder.fill(range(1, builder.rows - 1), range(1, builder.cols - 1), FLOOR)
    builder.scatter(FLOOR, [WALL], round(walls * builder.tiles.count(FLOOR)))


def _largest_component(builder: GridBuilder) -> bytearray:
    """Return the tiles with only the largest connected component of the floor left open."""
    if FLOOR not in builder.tiles:
        builder.tiles[builder.layout.index_of((1, 1))] = FLOOR
    return Components(builder.tiles, builder.layout.stride).largest()


# Each algorithm, which returns the largest component that it made, and its default share of walls.
OPEN_GROUND: dict[str, tuple[Callable[[GridBuilder, float], bytearray], float]] = {
    "caves": (_caves, 0.42),
    "scatter": (_scatter, 0.2),
}
