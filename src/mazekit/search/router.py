"""Many routes through one maze."""

from typing import Any

from mazekit._kernels.buffers import ints, sparse_zeros, zeros
from mazekit._kernels.dead_ends import DeadEnds
from mazekit._kernels.landmarks import Landmarks
from mazekit._kernels.parts import farthest_in_each, label_parts
from mazekit.field import Length
from mazekit.grid import CellLike
from mazekit.maze import Maze, grid_of
from mazekit.search.distance_map import steps_from
from mazekit.search.route import Route
from mazekit.search.terrain import Terrain
from mazekit.search.workspace import borrow

_LANDMARKS = 8
_BYTES_FOR_LANDMARKS = 1 << 29  # a very large maze gets fewer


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
        parts = label_parts(grid.tiles, offsets, sparse_zeros(size), self._part)
        self._dead_ends = DeadEnds(grid.tiles, offsets)
        has_loops = bytes(self._dead_ends.core).count(1) > parts
        self._landmarks = self._place_landmarks(parts) if has_loops else None

    def _place_landmarks(self, parts: int) -> Landmarks | None:
        """Put each landmark as far as can be from the ones before, in all parts at once."""
        if not self._terrain.is_plain:
            return None
        core, size = self._dead_ends.core, len(self._part)
        count = max(1, min(_LANDMARKS, _BYTES_FOR_LANDMARKS // (4 * size)))
        landmarks, nearest = Landmarks(core, self._terrain.offsets, count), zeros(size)
        for number in range(count):
            farthest = zeros(parts)
            farthest_in_each(self._part, core, nearest, farthest)
            landmarks.add(number, steps_from(core, self._grid.stride, farthest), nearest)
        return landmarks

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
        across = b"" if start == goal else self._cross_core(start, goal)
        return b"".join((ups[: len(ups) - depth[start]], across, downs[depth[goal] :]))

    def _cross_core(self, start: int, goal: int) -> bytes:
        terrain, space = self._terrain, borrow(len(self._part))
        if self._landmarks:
            self._landmarks.search(start, goal, space.came_by, space.cells, space.more_cells)
        else:
            terrain.search(self._dead_ends.core, space).run(ints([start]), goal, terrain.least_cost)
        steps = space.finish(terrain.offsets, start, goal)
        assert steps is not None  # the two are in one part
        return steps

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Router cannot be pickled; pickle its maze, and prepare it again")

    def __repr__(self) -> str:
        return f"<Router for a {self._maze.rows}x{self._maze.cols} maze>"
