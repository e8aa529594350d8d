"""Many routes through one maze."""

from typing import Any

from mazekit._kernels.buffers import ints, sparse_zeros, zeros
from mazekit._kernels.router.dead_ends import DeadEnds
from mazekit._kernels.search.components import label_components
from mazekit.field import Length
from mazekit.grid import CellLike
from mazekit.maze import Maze, grid_of
from mazekit.search.core import core_of
from mazekit.search.route import Route
from mazekit.search.terrain import Terrain


class Router:
    """Prepares a maze once, then finds exact shortest routes quickly, for any number of threads.

    `diagonal` and `costs` are as in `shortest_path`. The costs are copied.

    >>> router = Router(Maze.from_array([[1, 1, 0, 1]]))
    >>> router.distance((0, 0), (0, 1)), router.path((0, 0), (0, 3))
    (1, None)
    """

    def __init__(self, maze: Maze, *, diagonal: bool = False, costs: Any = None) -> None:
        self._maze = maze
        self._grid = grid = grid_of(maze)
        self._terrain = Terrain(grid, diagonal, costs)
        # A diagonal step needs four open cells. They are a loop, so such steps neither join two
        # parts nor lie in a dead end, and both of these hold for every terrain.
        offsets, size = ints(grid.offsets), len(grid.tiles)
        self._part = zeros(size)
        parts = label_components(grid.tiles, offsets, sparse_zeros(size), self._part)
        self._dead_ends = DeadEnds(grid.tiles, offsets)
        self._core = core_of(self._terrain, self._dead_ends.core, self._part, parts)

    def path(self, start: CellLike, goal: CellLike) -> Route | None:
        """Find a shortest route, or None. An end in a wall or outside raises MazeError."""
        start, goal = self._grid.open_cell(start, "start"), self._grid.open_cell(goal, "goal")
        source, target = self._grid.index_of(start), self._grid.index_of(goal)
        if self._part[source] != self._part[target]:
            return None
        steps = self._steps(source, target)
        return Route(self._maze, start, steps, self._terrain.length(source, steps))

    def distance(self, start: CellLike, goal: CellLike) -> Length | None:
        """Give the length of a shortest route, or None."""
        route = self.path(start, goal)
        return None if route is None else route.length

    def _steps(self, start: int, goal: int) -> bytes:
        """Go up out of the start's dead end, across the core, and down into the goal's."""
        depth = self._dead_ends.depth
        ups, downs = bytearray(depth[start]), bytearray(depth[goal])
        start, goal = self._dead_ends.climb(start, goal, ups, downs)
        across = b"" if start == goal else self._core.cross(start, goal)
        return b"".join((ups[: len(ups) - depth[start]], across, downs[depth[goal] :]))

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Router cannot be pickled; pickle its maze, and prepare it again")

    def __repr__(self) -> str:
        return f"<Router for a {self._maze.rows}x{self._maze.cols} maze>"
