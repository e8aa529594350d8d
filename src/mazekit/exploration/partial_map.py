"""The lazy explorer's map: what it has seen, and the distances that follow from that."""

from array import array

from mazekit._kernels.buffers import FAR, ints
from mazekit._kernels.exploration.incremental_bfs import IncrementalBfs
from mazekit._kernels.exploration.leads import Leads
from mazekit.exploration.walking import beside
from mazekit.grid import FLOOR, Cell, empty_room


class PartialMap:
    """Every cell is *known* to be open, seen to be wall, or unseen and so *optimistic* to be open."""

    def __init__(self, rows: int, cols: int, start: Cell, goal: Cell) -> None:
        self.layout = empty_room(rows, cols)
        self.offsets = ints(self.layout.offsets)
        self.start, self.goal = self.layout.index_of(start), self.layout.index_of(goal)
        self.optimistic, self.unseen = bytearray(self.layout.tiles), bytearray(self.layout.tiles)
        self.known = bytearray(len(self.optimistic))
        for end in (self.start, self.goal):
            self.known[end], self.unseen[end] = FLOOR, 0
        self.frontier = array("i", [self.goal, self.start])  # known cells, not yet stood on
        self.has_seen_loop = False
        self.outlooks = [Outlook(self, self.start, self.goal)]

    @property
    def known_length(self) -> int:
        """The length of the best route that has been seen, or FAR."""
        return self.outlooks[0].known.steps[self.goal]

    @property
    def hoped_length(self) -> int:
        """The length of the best route that has not been ruled out, or FAR."""
        return self.outlooks[0].optimistic.steps[self.start]

    @property
    def has_route(self) -> bool:
        return self.known_length < FAR

    def record(self, position: Cell, open_neighbours: list[Cell]) -> None:
        """Enter what can be seen from `position`."""
        here = self.layout.index_of(position)
        self.frontier.remove(here)
        seen_before = [there for there in self._around(here) if self.known[there]]
        self.has_seen_loop |= len(set(seen_before) - {self.goal}) > 1
        for _, cell in beside(position):
            self._enter(self.layout.index_of(cell), cell in open_neighbours)
        if self.has_route and len(self.outlooks) == 1:
            self.outlooks.append(Outlook(self, self.goal, self.start))

    def _enter(self, index: int, is_open: bool) -> None:
        if not self.unseen[index]:
            return
        self.unseen[index] = 0
        self.known[index] = self.optimistic[index] = is_open
        for outlook in self.outlooks:
            if is_open:
                outlook.known.opened(index)
            else:
                outlook.optimistic.closed(index)
        if is_open:
            self.frontier.append(index)

    def known_route(self) -> list[Cell]:
        route = [self.goal]
        while route[-1] != self.start:
            route.append(self.towards_start(route[-1]))
        return [self.layout.cell_at(index) for index in reversed(route)]

    def towards_start(self, index: int) -> int:
        return min(self._around(index), key=self.outlooks[0].known.steps.__getitem__)

    def _around(self, index: int) -> list[int]:
        return [index + offset for offset in self.offsets]


class Outlook:
    """The chart as seen from one end: how far is known from it, and is optimistic to the other."""

    def __init__(self, chart: PartialMap, end: int, other_end: int) -> None:
        self.known = IncrementalBfs(chart.known, chart.offsets, end)
        self.optimistic = IncrementalBfs(chart.optimistic, chart.offsets, other_end)
        steps = self.known.steps, self.optimistic.steps
        self.leads = Leads(chart.unseen, chart.offsets, *steps, other_end)
