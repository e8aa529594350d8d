"""A* over the subgoal graph, with landmark lower bounds, in O(edges log nodes) time at worst."""

from mazekit._kernels.buffers import Bytes, Ints
from mazekit._kernels.router.landmarks import LandmarkHeuristic, Landmarks
from mazekit._kernels.router.subgoal_graph import SubgoalGraph
from mazekit._kernels.search.priority_queue import PriorityQueue

from ..cython import nogil


class SubgoalSearch:
    """One search, from the subgoals that are linked to the start to one that is linked to the goal.

    The heuristic is exact at a node of the second kind, so the first that is settled is the best.
    """

    def __init__(self, graph: SubgoalGraph, frontier: PriorityQueue) -> None:
        self.graph, self.frontier, self.goal = graph, frontier, 0
        self.better, self.distances, self.estimates = [0] * 32, [0.0] * 32, [0.0] * 32

    def begin(self, landmarks: Landmarks, start: int, goal: int, links: Ints, marks: Bytes) -> None:
        """Take two cells that are connected, but not direct-h-reachable. `marks` must be clear."""
        self.bounds = LandmarkHeuristic(landmarks, True)
        self.start, self.goal, self.links, self.is_linked = start, goal, links, marks
        self.goal_row, self.goal_col = goal // self.graph.stride, goal % self.graph.stride
        row, col = start // self.graph.stride, start % self.graph.stride
        with nogil:
            self.goal_links = self._link(goal, 0)
            for index in range(self.goal_links):
                node = links[index]
                marks[node] = 1
                self.bounds.add_way(node, self.graph.octile(node, self.goal_row, self.goal_col))
            for index in range(self.goal_links, self._link(start, self.goal_links)):
                node = links[index]
                self.frontier.push(node, 0, self.graph.octile(node, row, col), self._estimate(node))

    def _link(self, cell: int, count: int) -> int:
        if not self.graph.node_of[cell]:
            return self.graph.list_reachable(cell, self.links, count)
        self.links[count] = self.graph.node_of[cell]
        return count + 1

    def advance(self, work: int) -> bool:
        """Follow about `work` edges, and say whether the search is over.

        Without `begin` it is Dijkstra's search, from whatever the frontier holds to every node.
        """
        with nogil:
            while work > 0:
                self.last = node = self.frontier.pop()
                if node < 0 or (self.goal and self.is_linked[node]):
                    return True
                first, stop = self.graph.first_edge[node], self.graph.first_edge[node + 1]
                for batch in range(first, stop, 32):
                    self._relax_edges(node, batch, min(batch + 32, stop))
                work -= stop - first
        return False

    def _relax_edges(self, node: int, first: int, stop: int) -> None:
        """Relax up to 32 edges, in passes with no branch, so that their reads of memory overlap."""
        distance, count = self.frontier.distance[node], 0
        for edge in range(first, stop):
            far, via = self.graph.far_node[edge], distance + self.graph.edge_length[edge]
            self.better[count], self.distances[count] = far, via
            count += (self.frontier.position[far] == 0) | (via < self.frontier.distance[far])
        for index in range(count):
            self.estimates[index] = self._estimate(self.better[index]) if self.goal else 0
        for index in range(count):
            self.frontier.push(
                self.better[index], node, self.distances[index], self.estimates[index]
            )

    def _estimate(self, node: int) -> float:
        octile = self.graph.octile(node, self.goal_row, self.goal_col)
        return max(octile, self.bounds.estimate(node))

    def finish(self) -> int:
        """Clear `marks`. List the route's waypoints in `links`, goal first, and count them."""
        for index in range(self.goal_links):
            self.is_linked[self.links[index]] = 0
        self.links[0], node, count = self.goal, self.last, 1
        while node:
            self.links[count] = self.graph.cell_of[node]
            node, count = self.frontier.parent[node], count + 1
        self.links[count] = self.start
        return count + 1
