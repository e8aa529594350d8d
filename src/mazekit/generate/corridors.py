"""Mazes of corridors: a spanning tree of rooms, and then any loops."""

from collections.abc import Callable

from mazekit._kernels.backtracker import backtrack
from mazekit._kernels.lattice import DOOR, UNCARVED
from mazekit.generate.site import Site
from mazekit.grid import FLOOR, WALL


def _backtracker(site: Site) -> None:
    first = site.pick(site.tiles, UNCARVED)
    backtrack(site.tiles, site.offsets, first, site.scratch(), site.dice)


CARVERS: dict[str, Callable[[Site], None]] = {"backtracker": _backtracker}


def carve_corridors(site: Site, algorithm: str, loops: float) -> None:
    """Carve a perfect maze, then open the share `loops` of the doors that are still shut.

    An even size leaves a line over, which thickens the bottom or the right wall.
    """
    room_rows, room_cols = range(1, site.rows - 1, 2), range(1, site.cols - 1, 2)
    site.fill(room_rows, room_cols, UNCARVED)
    site.fill(room_rows, range(2, site.cols - 2, 2), DOOR)
    site.fill(range(2, site.rows - 2, 2), room_cols, DOOR)
    CARVERS[algorithm](site)
    if loops:
        site.scatter(DOOR, [FLOOR], round(loops * site.tiles.count(DOOR)))
    site.replace(DOOR, WALL)
