"""A* over the junction graph, with landmark lower bounds (ALT; Goldberg and Harrelson, 2005).

By the triangle inequality, a node that is 20 from a landmark is at least 70 from a goal that is 90
from it. A search takes O(nodes log nodes) time at worst.
"""

from mazekit._kernels.buffers import Floats, Ints, floats, zeros
from mazekit._kernels.router.junction_graph import CorridorWalker, JunctionGraph
from mazekit._kernels.search.dijkstra import OctileHeuristic
from mazekit._kernels.search.priority_queue import IndexedHeap

from ..cython import nogil


class Landmarks:
    """`count` far-apart nodes in each component. A node's `distances` from them lie together."""

    def __init__(self, cell_of: Ints, labels: Ints, count: int) -> None:
        self.cell_of, self.labels = cell_of, labels
        self.count, self.known = count, 0
        self.distances = floats(count * len(cell_of))

    def choose(self, components: int) -> Ints:
        """Give for each component the node that is farthest from its landmarks so far, or 0."""
        chosen, farthest = zeros(components), floats(components)
        with nogil:
            for node in range(1, len(self.cell_of)):
                component = self.labels[self.cell_of[node]] - 1
                nearest = self.distances[node * self.count]
                for number in range(1, self.known):
                    nearest = min(nearest, self.distances[node * self.count + number])
                if nearest >= farthest[component]:
                    chosen[component], farthest[component] = node, nearest
        return chosen

    def add(self, distance: Floats, limit: float) -> None:
        """Store the distances from the chosen nodes. A cap at `limit` only weakens a bound."""
        with nogil:
            for node in range(1, len(self.cell_of)):
                self.distances[node * self.count + self.known] = min(distance[node], limit)
        self.known += 1


class AltSearch:
    """One search. A goal inside a corridor is node 0, reached from the corridor's two ends."""

    def __init__(self, graph: JunctionGraph, landmarks: Landmarks, frontier: IndexedHeap) -> None:
        self.graph, self.landmarks = graph, landmarks
        self.frontier, self.walker = frontier, CorridorWalker(graph)
        self.goal_distances = floats(landmarks.count)
        self.goal = self.end = self.other_end = 0

    def settle_all(self, nodes: Ints) -> None:
        """Find every node's distance from the nearest of `nodes`, by Dijkstra's algorithm."""
        with nogil:
            for index in range(len(nodes)):
                if nodes[index]:
                    self._relax(nodes[index], 0, 0)
            while self.frontier.size:
                self._follow_edges(self.frontier.pop())

    def run(self, start: int, goal: int, least_cost: float) -> None:
        """Record the predecessors between two different cells of the core, which are connected."""
        self.heuristic = OctileHeuristic(self.graph.offsets, goal, least_cost)
        with nogil:
            self._set_goal(start, goal)
            self._follow_corridors(start, 0)
            node = self.frontier.pop()
            while node != self.graph.node_of[goal]:
                if node == self.end or node == self.other_end:  # no edge stops at the goal
                    self._follow_corridors(self.graph.cell_of[node], self.frontier.distance[node])
                else:
                    self._follow_edges(node)
                node = self.frontier.pop()

    def _set_goal(self, start: int, goal: int) -> None:
        self.goal = goal
        if self.graph.node_of[goal]:
            self._add_end(self.graph.node_of[goal], 0)
            return
        for direction in range(4):
            if self.graph.has_exit(goal, direction):
                self.walker.walk(goal, direction, start)
                end = self.graph.node_of[self.walker.cell]
                if end:  # walk back the opposite way too, since that may cost differently
                    self.walker.walk(self.walker.cell, self.walker.direction ^ 2, goal)
                    self._add_end(end, self.walker.cost)

    def _add_end(self, node: int, cost: float) -> None:
        for number in range(self.landmarks.known):
            via = self.landmarks.distances[node * self.landmarks.count + number] + cost
            self.goal_distances[number] = min(via, self.goal_distances[number]) if self.end else via
        self.end, self.other_end = node, self.end

    def _follow_corridors(self, cell: int, distance: float) -> None:
        for direction in range(8):
            if self.graph.has_exit(cell, direction):
                self.walker.walk(cell, direction, self.goal)
                node = self.graph.node_of[self.walker.cell]
                self._relax(node, self.walker.direction, distance + self.walker.cost)

    def _follow_edges(self, node: int) -> None:
        for edge in range(self.graph.first_edge[node], self.graph.first_edge[node + 1]):
            distance = self.frontier.distance[node] + self.graph.edge_cost[edge]
            self._relax(self.graph.far_node[edge], self.graph.arrival[edge], distance)

    def _relax(self, node: int, direction: int, distance: float) -> None:
        if not self.frontier.came_by[node] or distance < self.frontier.distance[node]:
            self.frontier.push(node, direction, distance, self._lower_bound(node))

    def _lower_bound(self, node: int) -> float:
        if not node or not self.goal:
            return 0
        bound = self.heuristic.estimate(self.graph.cell_of[node])
        first = node * self.landmarks.count
        for number in range(self.landmarks.known):
            gap = self.goal_distances[number] - self.landmarks.distances[first + number]
            # With no costs a path is as long as its reverse, so the bound holds both ways.
            bound = max(bound, gap if len(self.graph.costs) else abs(gap))
        return bound
