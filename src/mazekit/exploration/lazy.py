"""Lazy search under the free-space assumption: an unseen cell is taken to be open until seen.

It stands only on *candidates*: cells from which a route shorter than the known one could enter
unseen cells. Each step costs a scan of the frontier and a repair of the distances, O(n) at worst.
"""

from array import array
from typing import NamedTuple

from mazekit._kernels.buffers import FAR, ints
from mazekit._kernels.exploration.candidates import Candidates
from mazekit._kernels.exploration.incremental_bfs import IncrementalBfs
from mazekit.exploration.explorer import Explorer
from mazekit.exploration.walking import Walker
from mazekit.grid import FLOOR, Cell, beside, empty_room


class Weights(NamedTuple):
    """What each step already made, and the need for a jump, add to a candidate's cost.

    A step still to go costs 20. A* would charge as much for a step made and nothing for a jump,
    and so spends much of its time jumping between equally good candidates.
    """

    step_made: int
    jump: int


_NO_LOOP_SEEN = Weights(3, 40)  # there is probably only one route, so head straight for the goal
_LOOP_SEEN = Weights(13, 40)  # finding a long route first would leave many shorter ones to rule out
_ROUTE_KNOWN = Weights(17, 90)  # most candidates must be visited anyway, so save on jumps


def lazy(explorer: Explorer) -> list[Cell] | None:
    """Explore until the best known route is as short as the best that is still possible."""
    walker, here = Walker(explorer), explorer.position()
    seen = PartialMap(*explorer.size(), start=here, goal=explorer.goal())
    seen.record(here, walker.open_neighbours(here))
    while seen.optimistic_length < seen.known_length:
        here = _best_candidate(seen, here)
        if here == explorer.goal() and not walker.can_reach(here):
            here = seen.layout.cell_at(seen.towards_start(seen.goal))
        seen.record(here, walker.open_neighbours(here))
    return seen.known_route() if seen.has_route else None


def _best_candidate(seen: "PartialMap", here: Cell) -> Cell:
    """Choose the next cell to stand on.

    A shorter route must leave the known cells and come back to them, so it is enough to rule out
    the candidates of one end, the start or the goal. This takes the end with less work left.
    """
    weights = _ROUTE_KNOWN if seen.has_route else _LOOP_SEEN if seen.has_loop else _NO_LOOP_SEEN
    position = seen.layout.index_of(here)
    with memoryview(seen.frontier) as frontier:
        candidates = min(
            (end.candidates for end in seen.ends),
            key=lambda each: each.evaluate(frontier, seen.known_length, position, *weights),
        )
    return seen.layout.cell_at(candidates.best)


class PartialMap:
    """Two grids: `known` opens the cells seen to be open, and `optimistic` the unseen ones too."""

    def __init__(self, rows: int, cols: int, start: Cell, goal: Cell) -> None:
        self.layout = empty_room(rows, cols)
        self.offsets = ints(self.layout.offsets)
        self.start, self.goal = self.layout.index_of(start), self.layout.index_of(goal)
        self.optimistic, self.unseen = bytearray(self.layout.tiles), bytearray(self.layout.tiles)
        self.known = bytearray(len(self.optimistic))
        for index in (self.start, self.goal):
            self.known[index], self.unseen[index] = FLOOR, 0
        self.frontier = array("i", [self.goal, self.start])  # known cells, not yet stood on
        self.has_loop = False
        self.ends = [RouteEnd(self, self.start, self.goal)]  # the goal joins once there is a route

    @property
    def known_length(self) -> int:
        """The length of the best route that has been seen, or FAR."""
        return self.ends[0].known.steps[self.goal]

    @property
    def optimistic_length(self) -> int:
        """The length of the best route that has not been ruled out, or FAR."""
        return self.ends[0].optimistic.steps[self.start]

    @property
    def has_route(self) -> bool:
        return self.known_length < FAR

    def record(self, position: Cell, open_neighbours: list[Cell]) -> None:
        """Record what can be seen from `position`."""
        here = self.layout.index_of(position)
        self.frontier.remove(here)
        seen_before = [there for there in self._neighbours(here) if self.known[there]]
        self.has_loop |= len(set(seen_before) - {self.goal}) > 1
        for _, cell in beside(position):
            self._record_cell(self.layout.index_of(cell), cell in open_neighbours)
        if self.has_route and len(self.ends) == 1:
            self.ends.append(RouteEnd(self, self.goal, self.start))

    def _record_cell(self, index: int, is_open: bool) -> None:
        if not self.unseen[index]:
            return
        self.unseen[index] = 0
        self.known[index] = self.optimistic[index] = is_open
        for end in self.ends:
            if is_open:
                end.known.opened(index)
            else:
                end.optimistic.closed(index)
        if is_open:
            self.frontier.append(index)

    def known_route(self) -> list[Cell]:
        route = [self.goal]
        while route[-1] != self.start:
            route.append(self.towards_start(route[-1]))
        return [self.layout.cell_at(index) for index in reversed(route)]

    def towards_start(self, index: int) -> int:
        return min(self._neighbours(index), key=self.ends[0].known.steps.__getitem__)

    def _neighbours(self, index: int) -> list[int]:
        return [index + offset for offset in self.offsets]


class RouteEnd:
    """The start or the goal: known distances from it, and optimistic distances to the other."""

    def __init__(self, seen: PartialMap, end: int, other_end: int) -> None:
        self.known = IncrementalBfs(seen.known, seen.offsets, end)
        self.optimistic = IncrementalBfs(seen.optimistic, seen.offsets, other_end)
        steps = self.known.steps, self.optimistic.steps
        self.candidates = Candidates(seen.unseen, seen.offsets, *steps, other_end)
