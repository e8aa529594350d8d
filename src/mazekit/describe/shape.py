"""A maze in numbers."""

from typing import NamedTuple

from mazekit._kernels.buffers import ints, zeros
from mazekit._kernels.search.statistics import count_dead_ends, count_links, erase_part, erase_parts
from mazekit.grid import IS_OPEN, MONSTER, TREASURES
from mazekit.maze import Maze, grid_of
from mazekit.search import shortest_path


class Shape(NamedTuple):
    open: int
    reachable: int | None  # from the start, if there is one
    parts: int  # of the floor, with no way from one to another
    dead_ends: int
    loops: int  # the steps to forbid so that no way is left to walk in a circle
    length: int | None  # of a shortest route, if there is one
    treasure: int  # its whole worth
    monsters: int


def shape_of(maze: Maze) -> Shape:
    """Measure a maze. Only `reachable` and `length` depend on its start."""
    grid = grid_of(maze)
    is_open = grid.tiles.translate(IS_OPEN)
    cells, (reachable, parts) = is_open.count(1), _reachable_and_parts(maze, is_open)
    route = shortest_path(maze) if maze.start and maze.goals else None
    return Shape(
        open=cells,
        reachable=reachable,
        parts=parts,
        dead_ends=count_dead_ends(is_open, grid.stride),
        # A part with no loop has one link fewer than it has cells, and each further link makes one.
        loops=count_links(is_open, grid.stride) - (cells - parts),
        length=None if route is None else route.length,
        treasure=sum(worth * grid.tiles.count(tile) for tile, worth in TREASURES.items()),
        monsters=grid.tiles.count(MONSTER),
    )


def _reachable_and_parts(maze: Maze, is_open: bytes) -> tuple[int | None, int]:
    grid = grid_of(maze)
    search = bytearray(is_open), ints(grid.offsets), zeros(len(is_open))
    if maze.start is None:
        return None, erase_parts(*search)
    return erase_part(*search, grid.index_of(maze.start)), 1 + erase_parts(*search)
