"""The `auto` algorithm: the quickest search that suits the steps, the ends and the map.

The choice never depends on earlier calls, so the same question always gets the same route.
"""

from weakref import finalize

from mazekit._kernels.search.bitmaps import StopBitmaps
from mazekit._kernels.search.dijkstra import WeightedSearch
from mazekit._kernels.search.jump_points import JumpPointSearch
from mazekit._kernels.search.steps import direct_steps
from mazekit.grid import OCTILE
from mazekit.maze import Maze
from mazekit.search.algorithms import astar, complete, read_frontier
from mazekit.search.terrain import Terrain
from mazekit.search.workspace import borrow

# DIAGONAL / STRAIGHT is a convergent of √2, so no fraction with a smaller denominator lies between
# the two. These lengths thus rank routes exactly as 1 and √2 do, while their counts of diagonal
# steps differ by less than STRAIGHT, which is more than any maze has cells. A route's length stays
# below 2^53, so floats hold it with no rounding.
STRAIGHT, DIAGONAL = 93_222_358, 131_836_323

_CELLS_PER_EXPANSION = 256  # packing this many into bitmaps takes as long as A* takes over one
# Without diagonals A* needs no heap, and is the quicker on small maps and among many corners.
_FEWEST_CELLS, _CELLS_PER_CORNER = 1 << 14, 16

_bitmaps: dict[int, StopBitmaps] = {}  # by the id of a maze, for as long as that lives


def automatic(maze: Maze, terrain: Terrain, start: int, goal: int) -> bytes | None:
    tiles, stride = terrain.grid.tiles, terrain.offsets[2]
    if terrain.costs:
        return astar(terrain, start, goal)
    steps = direct_steps(tiles, stride, start, goal, not terrain.is_plain)
    if steps is not None:
        return steps
    if (terrain.is_plain and len(tiles) < _FEWEST_CELLS) or not suits_bitmaps(terrain):
        return astar(terrain, start, goal)
    steps = _short_route(terrain, start, goal)
    if steps is not None:
        return steps
    bitmaps = _bitmaps_of(maze, terrain)
    if terrain.is_plain and bitmaps.corners * _CELLS_PER_CORNER > len(tiles):
        return astar(terrain, start, goal)
    return jump_point_search(terrain, bitmaps, start, goal)


def suits_bitmaps(terrain: Terrain) -> bool:
    """Bitmaps are made of blocks of 64 by 64 cells, which a long, thin maze would mostly waste."""
    rows, cols, _ = terrain.grid
    is_thin = min(rows, cols) < 16 and max(rows, cols) > 1024
    return not (terrain.costs or terrain.cuts_corners or is_thin)


def step_lengths(terrain: Terrain) -> tuple[float, float]:
    """Give the lengths of a straight and a diagonal step, on a scale where ties are exact.

    Four-way routes are found as if a diagonal step cost 2: it then stands for two straight ones.
    """
    cost = terrain.diagonal_cost
    return STRAIGHT, DIAGONAL if cost == OCTILE.cost else STRAIGHT * cost


def jump_point_search(
    terrain: Terrain, bitmaps: StopBitmaps, start: int, goal: int
) -> bytes | None:
    straight, diagonal = step_lengths(terrain)
    # Its pruning needs a diagonal step to be longer than one straight step and shorter than two.
    # A difference of 1 only breaks ties, since no route has as many as STRAIGHT steps.
    diagonal = min(max(diagonal, straight + 1), 2 * straight - 1)
    tiles = terrain.grid.tiles
    space = borrow(len(tiles))
    search = JumpPointSearch(tiles, terrain.offsets[2], bitmaps, straight, diagonal)
    search.begin(space.frontier, start, goal)
    complete(search)
    return read_frontier(terrain, space, search.found)


def _short_route(terrain: Terrain, start: int, goal: int) -> bytes | None:
    """If the ends are near, try A* for as long as the bitmaps would take to make."""
    tiles, stride = terrain.grid.tiles, terrain.offsets[2]
    work = len(tiles) // _CELLS_PER_EXPANSION
    if (start // stride - goal // stride) ** 2 + (start % stride - goal % stride) ** 2 > work:
        return None
    space = borrow(len(tiles))
    if terrain.is_plain:
        space.astar.begin(start, goal)
        space.astar.advance(tiles, stride, 4 * work)
        return space.finish(terrain.offsets, start, goal)
    search = WeightedSearch(terrain, space.frontier, start, goal, b"")
    search.advance(work)
    return read_frontier(terrain, space, search.found)


def _bitmaps_of(maze: Maze, terrain: Terrain) -> StopBitmaps:
    bitmaps = _bitmaps.get(id(maze))
    if bitmaps is None:  # two threads may both make them, which does no harm
        bitmaps = _bitmaps[id(maze)] = StopBitmaps(terrain.grid.tiles, terrain.offsets[2], False)
        finalize(maze, _bitmaps.pop, id(maze), None)
    return bitmaps
