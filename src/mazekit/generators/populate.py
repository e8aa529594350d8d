"""Giving bare walls and floor what each course format needs.

`part` is a connected stretch of the floor, laid out like the tiles; the ends go there.
"""

from mazekit.errors import MazeError
from mazekit.generators.builder import GridBuilder
from mazekit.grid import FLOOR, MONSTER, TREASURES
from mazekit.maze import Maze

_RESERVED = 255


def with_goal(site: GridBuilder, part: bytearray) -> Maze:
    """Start at the top left, and end at the bottom right."""
    start, goal = part.find(FLOOR), part.rfind(FLOOR)
    if start == goal:
        goal = _inner_neighbour(site, start)
        site.tiles[goal] = FLOOR
    return Maze(site.grid(), site.layout.cell_at(start), [site.layout.cell_at(goal)])


def _inner_neighbour(site: GridBuilder, index: int) -> int:
    for offset in site.offsets:
        row, col = site.layout.cell_at(index + offset)
        if 0 < row < site.rows - 1 and 0 < col < site.cols - 1:
            return index + offset
    raise MazeError("a 3x3 maze has no room for both a start and a goal")


def with_exit(site: GridBuilder, part: bytearray) -> Maze:
    """Start anywhere, and dig an exit up from the highest row of floor."""
    start = site.layout.cell_at(site.pick(part, FLOOR))
    highest = site.layout.cell_at(part.find(FLOOR)).row
    first = site.layout.index_of((highest, 0))
    col = site.pick(part[first : first + site.cols], FLOOR)
    site.fill(range(highest), range(col, col + 1), FLOOR)
    return Maze(site.grid(), start, [(0, col)])


def with_treasure(site: GridBuilder, part: bytearray, treasure: float, monsters: float) -> Maze:
    """Start anywhere, and put treasure and monsters on those shares of the floor."""
    floor, start = site.tiles.count(FLOOR), site.pick(part, FLOOR)
    beside = [start + offset for offset in site.offsets if site.tiles[start + offset]]
    for index in (start, *beside):
        site.tiles[index] = _RESERVED
    site.scatter(FLOOR, [MONSTER], round(monsters * floor))
    for index in beside:
        site.tiles[index] = FLOOR
    site.scatter(FLOOR, TREASURES, round(treasure * floor))
    site.tiles[start] = FLOOR
    return Maze(site.grid(), site.layout.cell_at(start))
