"""A* over the junction graph, with landmark lower bounds, in O(nodes log nodes) time at worst."""

from typing import Any

from mazekit._kernels.router.cheap_region import CheapRegion
from mazekit._kernels.router.junction_graph import CorridorWalker, JunctionGraph
from mazekit._kernels.router.landmarks import LandmarkHeuristic, Landmarks
from mazekit._kernels.search.dijkstra import OctileHeuristic
from mazekit._kernels.search.priority_queue import PriorityQueue

from ..cython import nogil

TIE_BREAK = 1 + 2**-40  # as in `dijkstra`
# A landmark's bound is a difference of two distances. If they are more than this many times the
# cost of the route, their rounding may have misled the search.
FARTHEST_LANDMARK = 2.0**14


class JunctionSearch:
    """One search. A goal inside a corridor is node 0, reached from the corridor's two ends.

    In place of a node's parent, the frontier holds the direction of the last step to it.
    """

    def __init__(self, graph: JunctionGraph, frontier: PriorityQueue) -> None:
        self.graph, self.frontier, self.walker = graph, frontier, CorridorWalker(graph)
        self.goal, self.end, self.other_end = 0, -1, -1

    def begin(
        self, terrain: Any, landmarks: Landmarks, cheap: CheapRegion, start: int, goal: int
    ) -> None:
        """Take two different cells of the core, which are connected."""
        self.octile, self.cheap = OctileHeuristic(terrain, goal), cheap
        self.bounds = LandmarkHeuristic(landmarks, not len(self.graph.costs))
        self.start, self.goal = start, goal
        self._find_ends()
        self._follow_corridors(start, 0)

    def advance(self, work: int) -> bool:
        """Settle up to `work` nodes, and say whether the search is over.

        Without `begin` it is Dijkstra's search, from whatever the frontier holds to every node.
        """
        with nogil:
            for _ in range(work):
                node = self.frontier.pop()
                if node < 0 or (self.goal and node == self.graph.node_of[self.goal]):
                    return True
                if node == self.end or node == self.other_end:  # no edge stops at the goal
                    self._follow_corridors(self.graph.cell_of[node], self.frontier.distance[node])
                else:
                    self._follow_edges(node)
        return False

    def begin_again(self) -> bool:
        """After a search that rounding may have misled, begin one with weaker bounds. Say if so."""
        cost = self.frontier.distance[self.graph.node_of[self.goal]]
        if not len(self.graph.costs) or not self.bounds.cap(FARTHEST_LANDMARK * cost):
            return False
        self.frontier.clear()
        self._follow_corridors(self.start, 0)
        return True

    def _find_ends(self) -> None:
        if self.graph.node_of[self.goal]:
            self.bounds.add_way(self.graph.node_of[self.goal], 0)
            return
        for direction in range(8):
            if self.graph.has_exit(self.goal, direction):
                self.walker.walk(self.goal, direction, self.start)
                end = self.graph.node_of[self.walker.cell]
                if end:  # walk back the opposite way too, since that may cost differently
                    self.walker.walk(self.walker.cell, self.walker.direction ^ 2, self.goal)
                    self.bounds.add_way(end, self.walker.cost)
                    self.end, self.other_end = end, self.end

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
        if not self.frontier.position[node] or distance < self.frontier.distance[node]:
            self.frontier.push(node, direction, distance, TIE_BREAK * self._estimate(node))

    def _estimate(self, node: int) -> float:
        if not node or not self.goal:
            return 0
        cell = self.graph.cell_of[node]
        bound = max(self.octile.estimate(cell), self.bounds.estimate(node))
        return max(bound, self.cheap.estimate(cell, self.goal)) if self.cheap.is_useful else bound
