"""Adding what each format needs to bare walls and floor: a start, and a goal, exit or treasure.

`component` is a copy of the tiles with one connected component open. The start and goal go in it.
"""

from mazekit.errors import MazeError
from mazekit.generators.builder import GridBuilder
from mazekit.grid import FLOOR, MONSTER, TREASURES
from mazekit.maze import Maze

_RESERVED = 255  # keeps monsters and treasure off a cell while they are scattered


def with_goal(builder: GridBuilder, component: bytearray) -> Maze:
    """Start at the top left, and end at the bottom right."""
    start, goal = component.find(FLOOR), component.rfind(FLOOR)
    if start == goal:
        goal = _inner_neighbour(builder, start)
        builder.tiles[goal] = FLOOR
    return builder.finish(start, goal)


def _inner_neighbour(builder: GridBuilder, index: int) -> int:
    for offset in builder.offsets:
        row, col = builder.layout.cell_at(index + offset)
        if 0 < row < builder.rows - 1 and 0 < col < builder.cols - 1:
            return index + offset
    raise MazeError("a 3x3 maze has no room for both a start and a goal")


def with_exit(builder: GridBuilder, component: bytearray) -> Maze:
    """Start anywhere, and dig an exit up from the highest row of floor."""
    start = builder.pick(component, FLOOR)
    highest = builder.layout.cell_at(component.find(FLOOR)).row
    first = builder.layout.index_of((highest, 0))
    col = builder.pick(component[first : first + builder.cols], FLOOR)
    builder.fill(range(highest), range(col, col + 1), FLOOR)
    return builder.finish(start, builder.layout.index_of((0, col)))


def with_treasure(
    builder: GridBuilder, component: bytearray, treasure: float, monsters: float
) -> Maze:
    """Start anywhere, and put treasure and monsters on those shares of the floor."""
    floor, start = builder.tiles.count(FLOOR), builder.pick(component, FLOOR)
    beside = [start + offset for offset in builder.offsets if builder.tiles[start + offset]]
    for index in (start, *beside):
        builder.tiles[index] = _RESERVED
    builder.scatter(FLOOR, [MONSTER], round(monsters * floor))
    for index in beside:
        builder.tiles[index] = FLOOR
    builder.scatter(FLOOR, TREASURES, round(treasure * floor))
    builder.tiles[start] = FLOOR
    return builder.finish(start)
