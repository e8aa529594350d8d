"""Many shortest paths through one maze.

A route climbs out of the start's dead end, crosses the *core* (what is left of the maze when its
dead ends are filled), and descends into the goal's. Only the crossing needs a search.
"""

from typing import Any

from mazekit._kernels.buffers import Bytes, ints, sparse
from mazekit._kernels.router.alt_search import AltSearch, Landmarks
from mazekit._kernels.router.dead_ends import DeadEnds
from mazekit._kernels.router.junction_graph import JunctionGraph
from mazekit._kernels.search.components import Components
from mazekit.field import Length
from mazekit.grid import CellLike
from mazekit.maze import Maze, grid_of
from mazekit.search.route import Route
from mazekit.search.terrain import Terrain
from mazekit.search.workspace import Workspace, borrow

_LANDMARKS = 8  # a node's distances from them fill one cache line
_MOST_JUNCTIONS = 1 << 21  # each takes up to 200 bytes
# A landmark's lower bound is a difference of two distances. If they were more than this many times
# the cheapest step, their rounding could mislead the search.
_FARTHEST_LANDMARK = 1 << 24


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
        # A diagonal step needs a square of four open cells, which is a loop. So diagonals change
        # neither the connected components nor the dead ends.
        components = Components(grid.tiles, grid.stride)
        self._labels = components.labels
        self._dead_ends = DeadEnds(grid.tiles, ints(grid.offsets))
        self._core_search = _choose_search(self._terrain, self._dead_ends.core, components)

    def path(self, start: CellLike, goal: CellLike) -> Route | None:
        """Find a shortest route, or None. An end in a wall or outside raises MazeError."""
        start, goal = self._grid.open_cell(start, "start"), self._grid.open_cell(goal, "goal")
        source, target = self._grid.index_of(start), self._grid.index_of(goal)
        if self._labels[source] != self._labels[target]:
            return None
        steps = self._steps(source, target)
        return Route(self._maze, start, steps, self._terrain.length(source, steps))

    def distance(self, start: CellLike, goal: CellLike) -> Length | None:
        """Give the length of a shortest route, or None."""
        route = self.path(start, goal)
        return None if route is None else route.length

    def _steps(self, start: int, goal: int) -> bytes:
        depth = self._dead_ends.depth
        ups, downs = bytearray(depth[start]), bytearray(depth[goal])
        start, goal = self._dead_ends.climb(start, goal, ups, downs)
        across = b"" if start == goal else self._core_search.steps(start, goal)
        return b"".join((ups[: len(ups) - depth[start]], across, downs[depth[goal] :]))

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Router cannot be pickled; pickle its maze, and prepare it again")

    def __repr__(self) -> str:
        return f"<Router for a {self._maze.rows}x{self._maze.cols} maze>"


class _GridSearch:
    """A* over the cells of the core."""

    def __init__(self, terrain: Terrain, core: Bytes) -> None:
        self._terrain, self._core = terrain, core

    def steps(self, start: int, goal: int) -> bytes:
        space = borrow(len(self._core))
        self._terrain.astar(start, goal, space, self._core)
        steps = space.finish(self._terrain.offsets, start, goal)
        assert steps is not None  # the two are in one connected component
        return steps


class _JunctionSearch:
    """A* over the junction graph of the core, with landmark lower bounds (ALT)."""

    def __init__(self, terrain: Terrain, graph: JunctionGraph, components: Components) -> None:
        graph.add_edges()
        self._least_cost, self._graph = terrain.least_cost, graph
        self._size = len(terrain.grid.tiles)
        self._landmarks = landmarks = Landmarks(graph.cell_of, components.labels, _LANDMARKS)
        space = borrow(self._size)
        for _ in range(_LANDMARKS):
            self._search(space, sparse(graph.nodes)).settle_all(landmarks.choose(components.count))
            landmarks.add(space.distance, _FARTHEST_LANDMARK * terrain.least_cost)
        space.give_back()

    def steps(self, start: int, goal: int) -> bytes:
        space, came_by = borrow(self._size), sparse(self._graph.nodes)
        self._search(space, came_by).run(start, goal, self._least_cost)
        buffer = space.step_buffer
        steps = bytes(buffer[self._graph.retrace(came_by, start, goal, buffer) :])
        space.give_back()
        return steps

    def _search(self, space: Workspace, came_by: Bytes) -> AltSearch:
        return AltSearch(self._graph, self._landmarks, space.frontier(came_by))


def _choose_search(
    terrain: Terrain, core: Bytes, components: Components
) -> _GridSearch | _JunctionSearch:
    """On plain open ground most cells are junctions, and A* with no heap is the quicker."""
    graph = JunctionGraph(core, terrain.offsets, terrain.costs)
    is_open_ground = terrain.is_plain and graph.corridor_cells < 2 * graph.nodes
    if is_open_ground or graph.nodes > _MOST_JUNCTIONS:
        return _GridSearch(terrain, core)
    return _JunctionSearch(terrain, graph, components)
