"""Mazes of open ground, which may fall into several parts."""

from mazekit._kernels.ground import REGION
from mazekit._kernels.reach import reach
from mazekit.generate.site import Site
from mazekit.grid import FLOOR, WALL, byte_table

_IS_REGION = byte_table({REGION: FLOOR})


def scatter_walls(site: Site, walls: float) -> None:
    """Make a room in which the share `walls` of the inner cells is wall."""
    site.fill(range(1, site.rows - 1), range(1, site.cols - 1), FLOOR)
    site.scatter(FLOOR, [WALL], round(walls * site.tiles.count(FLOOR)))


def largest_part(site: Site) -> bytearray:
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
