"""A* over a network, with an estimate from landmarks.

If a node is 20 from a landmark and the goal is 90, the node is at least 70 from the goal.
"""

from mazekit._kernels.buffers import Ints, floats
from mazekit._kernels.router.junction_graph import JunctionGraph, Walker
from mazekit._kernels.router.landmarks import Landmarks
from mazekit._kernels.search.heuristic import OctileHeuristic
from mazekit._kernels.search.priority_queue import IndexedHeap

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil


class AltSearch:
    """One search. A goal inside a corridor is node 0, and the corridor's ends are its *gates*."""

    def __init__(self, network: JunctionGraph, landmarks: Landmarks, frontier: IndexedHeap) -> None:
        self.network, self.landmarks = network, landmarks
        self.frontier, self.walker = frontier, Walker(network)
        self.goal_marks = floats(landmarks.count)
        self.goal = self.gate = self.other_gate = 0

    def spread(self, nodes: Ints) -> None:
        """Settle every node, from the nearest of `nodes`."""
        with nogil:
            for place in range(len(nodes)):
                if nodes[place]:
                    self._offer(nodes[place], 0, 0)
            while self.frontier.size:
                self._follow_edges(self.frontier.take())

    def run(self, start: int, goal: int, least_cost: float) -> None:
        """Leave a trail between two different cells of one part of the core."""
        self.ruler = OctileHeuristic(self.network.offsets, goal, least_cost)
        with nogil:
            self._aim(start, goal)
            self._walk_out(start, 0)
            node = self.frontier.take()
            while node != self.network.node_of[goal]:
                if node == self.gate or node == self.other_gate:  # no edge stops at the goal
                    self._walk_out(self.network.cell_of[node], self.frontier.spent[node])
                else:
                    self._follow_edges(node)
                node = self.frontier.take()

    def _aim(self, start: int, goal: int) -> None:
        self.goal = goal
        if self.network.node_of[goal]:
            self._add_gate(self.network.node_of[goal], 0)
            return
        for direction in range(4):
            if self.network.ways[goal] >> direction & 1:
                self.walker.walk(goal, direction, start)
                gate = self.network.node_of[self.walker.cell]
                if gate:  # and then back again, since the two ways may differ in cost
                    self.walker.walk(self.walker.cell, self.walker.direction ^ 2, goal)
                    self._add_gate(gate, self.walker.cost)

    def _add_gate(self, node: int, cost: float) -> None:
        for number in range(self.landmarks.known):
            via = self.landmarks.marks[node * self.landmarks.count + number] + cost
            self.goal_marks[number] = min(via, self.goal_marks[number]) if self.gate else via
        self.gate, self.other_gate = node, self.gate

    def _walk_out(self, cell: int, spent: float) -> None:
        for direction in range(8):
            if self.network.ways[cell] >> direction & 1:
                self.walker.walk(cell, direction, self.goal)
                node = self.network.node_of[self.walker.cell]
                self._offer(node, self.walker.direction, spent + self.walker.cost)

    def _follow_edges(self, node: int) -> None:
        for edge in range(self.network.first_edge[node], self.network.first_edge[node + 1]):
            spent = self.frontier.spent[node] + self.network.edge_cost[edge]
            self._offer(self.network.far_node[edge], self.network.arrival[edge], spent)

    def _offer(self, node: int, direction: int, spent: float) -> None:
        if not self.frontier.came_by[node] or spent < self.frontier.spent[node]:
            self.frontier.offer(node, direction, spent, self._estimate(node))

    def _estimate(self, node: int) -> float:
        if not node or not self.goal:
            return 0
        bound, first = self.ruler.estimate(self.network.cell_of[node]), node * self.landmarks.count
        for number in range(self.landmarks.known):
            gap = self.goal_marks[number] - self.landmarks.marks[first + number]
            # With no costs a way is as long as its reverse, so a landmark past the goal tells too.
            bound = max(bound, gap if len(self.network.costs) else abs(gap))
        return bound
