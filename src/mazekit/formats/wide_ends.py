"""Choosing the start's cell where a mark or a gap covers several."""

from collections.abc import Sequence

from mazekit.grid import Cell, Grid


def nearest_start(grid: Grid, starts: Sequence[Cell], goals: Sequence[Cell]) -> Cell:
    """Give the one of `starts` with the shortest route to a goal, or the middle one if none has."""
    if len(starts) == 1:
        return starts[0]
    from mazekit._kernels.buffers import ints, zeros
    from mazekit._kernels.search.bfs_distances import LevelSearch

    steps = zeros(len(grid.tiles))
    search = LevelSearch(grid.tiles, grid.stride, steps)
    search.reset(0, len(steps))
    # A caller's own goal may be off the grid, which is reported when the maze is built.
    inside = (goal for goal in goals if 0 <= goal[0] < grid.rows and 0 <= goal[1] < grid.cols)
    search.start(ints(map(grid.index_of, inside)))
    search.advance(len(steps))
    reached = (cell for cell in starts if steps[grid.index_of(cell)] >= 0)
    return min(
        reached, key=lambda cell: steps[grid.index_of(cell)], default=starts[len(starts) // 2]
    )
