"""The table of strategies, and `explore`, which runs one on a maze."""

from collections.abc import Callable
from typing import TypeAlias

from mazekit.drawable import Drawable
from mazekit.errors import require_choice
from mazekit.exploration.astar import astar
from mazekit.exploration.bfs import bfs
from mazekit.exploration.dfs import dfs
from mazekit.exploration.explorer import Explorer, Step
from mazekit.exploration.lazy import lazy
from mazekit.grid import Cell
from mazekit.maze import Maze
from mazekit.search.route import route_through

# A strategy returns the cells of a shortest route, or None once it has ruled out every route.
Strategy: TypeAlias = Callable[[Explorer], list[Cell] | None]

STRATEGIES: dict[str, Strategy] = {"bfs": bfs, "dfs": dfs, "astar": astar, "lazy": lazy}


class Exploration(Drawable):
    """What a strategy found, and what that cost.

    `route` is None if there is none. `trace` lists every move and jump as `(kind, row, col)`.
    `found_at` is the cost by which all of the route had been seen; the rest was spent on
    proving that no route is shorter.
    """

    def __init__(self, _explorer: Explorer, _cells: list[Cell] | None, /) -> None:
        self._maze = _explorer._maze
        self._seen = _explorer._seen
        self.route = None if _cells is None else route_through(self._maze, _cells)
        self.moves, self.jumps = _explorer.close()
        self.trace: list[Step] = _explorer._trace
        self.found_at = None if _cells is None else max(self._seen[cell] for cell in _cells)

    @property
    def cost(self) -> int:
        return self.moves + self.jumps

    def __repr__(self) -> str:
        found = "no route" if self.route is None else f"length {self.route.length}"
        return f"<Exploration: {found}, {self.moves} moves, {self.jumps} jumps>"


def explore(maze: Maze, strategy: str = "lazy") -> Exploration:
    """Find a shortest route blind, by "lazy", "bfs", "dfs" or "astar".

    An unknown strategy, or a maze that an `Explorer` refuses, raises MazeError.

    >>> from mazekit import parse
    >>> explore(parse("#######\\n#S   X#\\n#######"))
    <Exploration: length 4, 2 moves, 0 jumps>
    """
    require_choice("strategy", strategy, STRATEGIES)
    explorer = Explorer(maze)
    return Exploration(explorer, STRATEGIES[strategy](explorer))
