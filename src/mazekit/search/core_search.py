"""The ways in which a `Router` crosses the core of a maze, and the choice between them."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from mazekit._kernels.buffers import Bytes
from mazekit._kernels.router.cheap_region import CheapRegion
from mazekit._kernels.router.junction_graph import JunctionGraph
from mazekit._kernels.router.junction_search import JunctionSearch
from mazekit._kernels.router.landmarks import Landmarks
from mazekit._kernels.router.subgoal_graph import SubgoalGraph
from mazekit._kernels.router.subgoal_search import SubgoalSearch
from mazekit._kernels.search.bitmaps import StopBitmaps
from mazekit._kernels.search.components import Components
from mazekit._kernels.search.priority_queue import PriorityQueue
from mazekit._kernels.search.steps import direct_steps, steps_through
from mazekit.maze import Maze
from mazekit.search.algorithms import astar, complete
from mazekit.search.automatic import automatic, step_lengths, suits_bitmaps
from mazekit.search.terrain import Terrain
from mazekit.search.workspace import borrow

# Gives the steps between two different cells of the core, which are connected.
CoreSearch: TypeAlias = Callable[[int, int], bytes | None]

_MOST_NODES = 1 << 21  # each takes up to 200 bytes
_MOST_EDGES = 1 << 24  # of a subgoal graph, where each takes 12 bytes
_EDGES_PER_SUBGOAL = 24  # with more, as along slanting walls, jump point search is about as quick
_CELLS_PER_SUBGOAL = 8  # with fewer, and no diagonals, A* with no heap is the quicker
_NODES_AT_A_TIME = 1 << 10  # a subgoal's edges can take a scan of the whole maze
_AS_STRAIGHT_STEPS = {b"\4": b"\0\1", b"\5": b"\2\1", b"\6": b"\2\3", b"\7": b"\0\3"}


def choose_search(maze: Maze, terrain: Terrain, core: Bytes, components: Components) -> CoreSearch:
    """Take the smaller graph: of junctions among corridors, and of subgoals on open ground."""
    junctions = JunctionGraph(core, terrain)
    has_corridors = junctions.corridor_cells >= 2 * (junctions.nodes - 1)  # node 0 is no junction
    on_grid = partial(astar, terrain, tiles=core)
    unprepared = partial(automatic, maze, terrain)
    if suits_bitmaps(terrain) and not has_corridors:
        bitmaps = StopBitmaps(core, terrain.grid.stride, True)
        cells = junctions.nodes + junctions.corridor_cells
        if terrain.is_plain and bitmaps.corners * _CELLS_PER_SUBGOAL > cells:
            return on_grid
        if bitmaps.corners < junctions.nodes:
            graph = _subgoal_graph(terrain, core, bitmaps)
            return _OverSubgoals(terrain, core, graph, components) if graph else unprepared
    if junctions.nodes > _MOST_NODES or (terrain.is_plain and not has_corridors):
        return on_grid if terrain.is_plain else unprepared
    return _OverJunctions(terrain, junctions, components)


def _subgoal_graph(terrain: Terrain, core: Bytes, bitmaps: StopBitmaps) -> SubgoalGraph | None:
    """Build the graph, unless it is too large or too dense."""
    if bitmaps.corners > _MOST_NODES:
        return None
    graph = SubgoalGraph(core, terrain.offsets, bitmaps, *step_lengths(terrain))
    graph.begin_edges(min(_MOST_EDGES, _EDGES_PER_SUBGOAL * graph.nodes))
    while not graph.advance(_NODES_AT_A_TIME):
        pass
    if graph.linked < graph.nodes:
        return None
    graph.finish_edges()
    return graph


def _place_landmarks(
    graph: JunctionGraph | SubgoalGraph,
    components: Components,
    search_with: Callable[[PriorityQueue], JunctionSearch | SubgoalSearch],
) -> Landmarks:
    landmarks = Landmarks(graph.cell_of, components.labels, components.count)
    frontier = PriorityQueue(graph.nodes)
    while not landmarks.is_full():
        landmarks.push_next(frontier)
        complete(search_with(frontier))
        landmarks.add(frontier)
        frontier.clear()
    return landmarks


class _OverJunctions:
    def __init__(self, terrain: Terrain, graph: JunctionGraph, components: Components) -> None:
        graph.add_edges()
        self._terrain, self._graph, self._cheap = terrain, graph, CheapRegion(terrain)
        self._landmarks = _place_landmarks(graph, components, partial(JunctionSearch, graph))

    def __call__(self, start: int, goal: int) -> bytes:
        space = borrow(len(self._terrain.grid.tiles))
        search = JunctionSearch(self._graph, space.frontier)
        search.begin(self._terrain, self._landmarks, self._cheap, start, goal)
        complete(search)
        while search.begin_again():
            complete(search)
        buffer = space.step_buffer
        steps = bytes(buffer[self._graph.retrace(space.frontier, start, goal, buffer) :])
        space.frontier.clear()
        space.give_back()
        return steps


class _OverSubgoals:
    def __init__(
        self, terrain: Terrain, core: Bytes, graph: SubgoalGraph, components: Components
    ) -> None:
        self._core, self._stride, self._graph = bytes(core), terrain.grid.stride, graph
        self._has_diagonals = not terrain.is_plain
        self._landmarks = _place_landmarks(graph, components, partial(SubgoalSearch, graph))

    def __call__(self, start: int, goal: int) -> bytes:
        steps = direct_steps(self._core, self._stride, start, goal, True)
        if steps is None:
            return self._search(start, goal)
        if not self._has_diagonals:
            for diagonal, straight in _AS_STRAIGHT_STEPS.items():
                steps = steps.replace(diagonal, straight)
        return steps

    def _search(self, start: int, goal: int) -> bytes:
        space = borrow(len(self._core))
        search = SubgoalSearch(self._graph, space.frontier)
        search.begin(self._landmarks, start, goal, space.cells, space.came_by)
        complete(search)
        steps = steps_through(space.cells, search.finish(), self._stride, self._has_diagonals)
        space.frontier.clear()
        space.give_back()
        return steps
