"""A maze's statistics: its connected components, dead ends, loops and route length."""

from typing import NamedTuple

from mazekit._kernels.search.components import Components, count_dead_ends, count_edges
from mazekit.grid import IS_OPEN, MONSTER, TREASURES, Cell
from mazekit.maze import Maze, grid_of
from mazekit.search.shortest import shortest_path


class Info(NamedTuple):
    """A maze's statistics. The names of the fields are the keys of `mazekit info --json`."""

    rows: int
    cols: int
    start: Cell | None
    goals: tuple[Cell, ...]
    open: int
    reachable: int | None  # from the start, if there is one
    parts: int  # connected components
    dead_ends: int
    loops: int  # independent cycles: the graph's circuit rank
    length: int | None  # of a shortest route, if there is one
    treasure: int  # its total worth
    monsters: int


def info(maze: Maze) -> Info:
    """Measure a maze. Only `reachable` and `length` depend on its start."""
    grid = grid_of(maze)
    is_open = grid.tiles.translate(IS_OPEN)
    cells, components = is_open.count(1), Components(grid.tiles, grid.stride)
    route = shortest_path(maze) if maze.start and maze.goals else None
    return Info(
        rows=maze.rows,
        cols=maze.cols,
        start=maze.start,
        goals=maze.goals,
        open=cells,
        reachable=maze.start and components.sizes[components.labels[grid.index_of(maze.start)]],
        parts=components.count,
        dead_ends=count_dead_ends(is_open, grid.stride),
        # A component with no loop has one edge fewer than cells. Each further edge makes a loop.
        loops=count_edges(is_open, grid.stride) - (cells - components.count),
        length=None if route is None else route.length,
        treasure=sum(worth * grid.tiles.count(tile) for tile, worth in TREASURES.items()),
        monsters=grid.tiles.count(MONSTER),
    )
