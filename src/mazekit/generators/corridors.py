"""Mazes of corridors: a random spanning tree of rooms, and then extra doors that make loops."""

from collections.abc import Callable
from functools import partial

from mazekit._kernels.buffers import zeros
from mazekit._kernels.generators import DOOR, UNCARVED
from mazekit._kernels.generators.spanning_trees import Kruskal, backtrack, prim, wilson
from mazekit.generators.builder import GridBuilder
from mazekit.grid import FLOOR, WALL


def _grow(kernel: Callable[..., None], builder: GridBuilder) -> None:
    """Run an algorithm that grows the tree from one random room."""
    first = builder.pick(builder.tiles, UNCARVED)
    kernel(builder.tiles, builder.offsets, first, zeros(len(builder.tiles)), builder.rng)


def _kruskal(builder: GridBuilder) -> None:
    builder.replace(UNCARVED, FLOOR)
    Kruskal(builder.tiles, builder.layout.stride, *_size_in_rooms(builder)).join_rooms(builder.rng)


def _wilson(builder: GridBuilder) -> None:
    """A walk along a strip takes quadratic time, so a long one is carved in sections and joined."""
    rooms = _size_in_rooms(builder)
    section = max(256, 8 * min(rooms))
    # Carve the middle room of each section first, since walks that end there are shortest.
    rows, cols = (range(min(n, section) // 2 * 2 + 1, 2 * n, 2 * section) for n in rooms)
    builder.fill(rows, cols, FLOOR)
    wilson(builder.tiles, builder.offsets, bytearray(len(builder.tiles)), builder.rng)
    if len(rows) * len(cols) > 1:
        _kruskal(builder)


def _size_in_rooms(builder: GridBuilder) -> tuple[int, int]:
    return (builder.rows - 1) // 2, (builder.cols - 1) // 2


CARVERS: dict[str, Callable[[GridBuilder], None]] = {
    "backtracker": partial(_grow, backtrack),
    "prim": partial(_grow, prim),
    "kruskal": _kruskal,
    "wilson": _wilson,
}


def carve_corridors(builder: GridBuilder, algorithm: str, loops: float) -> bytearray:
    """Carve a perfect maze, then open the share `loops` of the doors that are still shut.

    An even size leaves a spare row or column, which thickens the bottom or the right wall.
    """
    room_rows, room_cols = range(1, builder.rows - 1, 2), range(1, builder.cols - 1, 2)
    builder.fill(room_rows, room_cols, UNCARVED)
    builder.fill(room_rows, range(2, builder.cols - 2, 2), DOOR)
    builder.fill(range(2, builder.rows - 2, 2), room_cols, DOOR)
    CARVERS[algorithm](builder)
    if loops:
        builder.scatter(DOOR, [FLOOR], round(loops * builder.tiles.count(DOOR)))
    builder.replace(DOOR, WALL)
    return builder.tiles
