"""Mazes of corridors: a spanning tree of rooms, and then any loops."""

from collections.abc import Callable

from mazekit._kernels.generators.backtracker import backtrack
from mazekit._kernels.generators.kruskal import Kruskal
from mazekit._kernels.generators.lattice import DOOR, UNCARVED
from mazekit._kernels.generators.prim import grow
from mazekit._kernels.generators.wilson import walk_in
from mazekit.generators.builder import GridBuilder
from mazekit.grid import FLOOR, WALL


def _backtracker(site: GridBuilder) -> None:
    first = site.pick(site.tiles, UNCARVED)
    backtrack(site.tiles, site.offsets, first, site.scratch(), site.rng)


def _prim(site: GridBuilder) -> None:
    grow(site.tiles, site.offsets, site.pick(site.tiles, UNCARVED), site.scratch(), site.rng)


def _kruskal(site: GridBuilder) -> None:
    site.replace(UNCARVED, FLOOR)
    Kruskal(site.tiles, site.layout.stride, *_rooms(site)).join_rooms(site.rng)


def _wilson(site: GridBuilder) -> None:
    """A walk along a strip takes quadratic time, so a long one is carved in sections and joined."""
    section = max(256, 8 * min(_rooms(site)))
    # The walks are shortest if they end in the middle of their section.
    rows, cols = (range(min(n, section) // 2 * 2 + 1, 2 * n, 2 * section) for n in _rooms(site))
    site.fill(rows, cols, FLOOR)
    walk_in(site.tiles, site.offsets, bytearray(len(site.tiles)), site.rng)
    if len(rows) * len(cols) > 1:
        _kruskal(site)


def _rooms(site: GridBuilder) -> tuple[int, int]:
    return (site.rows - 1) // 2, (site.cols - 1) // 2


CARVERS: dict[str, Callable[[GridBuilder], None]] = {
    "backtracker": _backtracker,
    "prim": _prim,
    "kruskal": _kruskal,
    "wilson": _wilson,
}


def carve_corridors(site: GridBuilder, algorithm: str, loops: float) -> bytearray:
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
    return site.tiles
