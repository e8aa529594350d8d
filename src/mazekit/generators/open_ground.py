"""Mazes of open ground, which may fall into several parts."""

from collections.abc import Callable

from mazekit._kernels.generators.caves import smooth
from mazekit._kernels.monster.ground import REGION
from mazekit._kernels.monster.reach import reach
from mazekit.generators.builder import GridBuilder
from mazekit.grid import FLOOR, WALL, byte_table

_IS_REGION = byte_table({REGION: FLOOR})
_SMOOTHING_ROUNDS = 4


def _scatter(site: GridBuilder, walls: float) -> bytearray:
    _scatter_walls(site, walls)
    return _largest_part(site)


def _caves(site: GridBuilder, walls: float) -> bytearray:
    """Smooth random walls and keep the largest cave. If that is cramped, begin with fewer walls."""
    while True:
        _scatter_walls(site, walls)
        spare = bytearray(len(site.tiles))
        for _ in range(_SMOOTHING_ROUNDS):
            smooth(site.tiles, site.rows, site.cols, spare)
            site.tiles, spare = spare, site.tiles
        site.tiles = _largest_part(site)
        if 4 * site.tiles.count(FLOOR) > (site.rows - 2) * (site.cols - 2):
            return site.tiles
        if walls == 0:  # too narrow for any cave, so it stays a plain room
            return _scatter(site, 0)
        walls = max(0, walls - 0.05)


def _scatter_walls(site: GridBuilder, walls: float) -> None:
    """Make a room in which the share `walls` of the inner cells is wall."""
    site.fill(range(1, site.rows - 1), range(1, site.cols - 1), FLOOR)
    site.scatter(FLOOR, [WALL], round(walls * site.tiles.count(FLOOR)))


def _largest_part(site: GridBuilder) -> bytearray:
    """Return the tiles with only the largest connected part of the floor left open."""
    if FLOOR not in site.tiles:
        site.tiles[site.layout.index_of((1, 1))] = FLOOR
    bag, came_by = site.scratch(), bytearray(len(site.tiles))
    ground, seed = site.tiles.copy(), 0  # floor is safe ground
    largest = (0, 0)
    while (seed := ground.find(FLOOR, seed)) >= 0:
        largest = max(largest, (reach(ground, site.offsets, seed, bag, came_by), seed))
    ground = site.tiles.copy()
    reach(ground, site.offsets, largest[1], bag, came_by)
    return ground.translate(_IS_REGION)


# Each algorithm lays out the site and returns its largest part. Beside it is its usual `walls`.
GROUNDS: dict[str, tuple[Callable[[GridBuilder, float], bytearray], float]] = {
    "caves": (_caves, 0.42),
    "scatter": (_scatter, 0.2),
}
