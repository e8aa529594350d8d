"""Two ways across a maze's core, which is what is left when its dead ends are peeled."""

from mazekit._kernels.buffers import Bytes, Ints, sparse
from mazekit._kernels.router.alt_search import AltSearch
from mazekit._kernels.router.junction_graph import JunctionGraph
from mazekit._kernels.router.landmarks import Landmarks
from mazekit.search.terrain import Terrain
from mazekit.search.workspace import Workspace, borrow

_LANDMARKS = 8  # a node's distances from them fill one cache line
_MOST_JUNCTIONS = 1 << 21  # each takes up to 200 bytes
# An estimate is a difference of two distances. Were they more than this many of the cheapest step,
# their rounding could mislead the search.
_FARTHEST_LANDMARK = 1 << 24


class OpenCore:
    """Searched cell by cell."""

    def __init__(self, terrain: Terrain, core: Bytes) -> None:
        self._terrain, self._core = terrain, core

    def cross(self, start: int, goal: int) -> bytes:
        space = borrow(len(self._core))
        self._terrain.astar(self._core, start, goal, space)
        steps = space.finish(self._terrain.offsets, start, goal)
        assert steps is not None  # the two are in one part
        return steps


class NetworkCore:
    """Searched junction by junction, by the light of landmarks."""

    def __init__(self, terrain: Terrain, network: JunctionGraph, part: Ints, parts: int) -> None:
        network.link()
        self._least_cost, self._network, self._size = terrain.least_cost, network, len(part)
        self._landmarks = landmarks = Landmarks(network.cell_of, part, _LANDMARKS)
        space = borrow(self._size)
        for _ in range(_LANDMARKS):
            self._search(space, sparse(network.nodes)).spread(landmarks.choose(parts))
            landmarks.add(space.spent, _FARTHEST_LANDMARK * terrain.least_cost)
        space.give_back()

    def cross(self, start: int, goal: int) -> bytes:
        space, came_by = borrow(self._size), sparse(self._network.nodes)
        self._search(space, came_by).run(start, goal, self._least_cost)
        room = space.room
        steps = bytes(room[self._network.retrace(came_by, start, goal, room) :])
        space.give_back()
        return steps

    def _search(self, space: Workspace, came_by: Bytes) -> AltSearch:
        return AltSearch(self._network, self._landmarks, space.frontier(came_by))


def core_of(terrain: Terrain, core: Bytes, part: Ints, parts: int) -> OpenCore | NetworkCore:
    """Choose the quicker. A network needs a heap, which plain open ground is better without."""
    network = JunctionGraph(core, terrain.offsets, terrain.costs)
    is_open_ground = terrain.is_plain and network.corridor_cells < 2 * network.nodes
    if is_open_ground or network.nodes > _MOST_JUNCTIONS:
        return OpenCore(terrain, core)
    return NetworkCore(terrain, network, part, parts)
