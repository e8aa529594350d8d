"""A* over the subgoal graph, with landmark lower bounds, in O(edges log nodes) time at worst."""

from mazekit._kernels.buffers import Bytes, Ints
from mazekit._kernels.router.landmarks import LandmarkHeuristic, Landmarks
from mazekit._kernels.router.subgoal_graph import SubgoalGraph
from mazekit._kernels.search.frontier import Frontier

from ..cython import nogil


class SubgoalSearch:
    """One search, from the subgoals that are linked to the start to one that is linked to the goal.

    The heuristic is exact at a node of the second kind, so the first that is settled is the best.
    """

    def __init__(self, graph: SubgoalGraph, frontier: Frontier) -> None:
        self.graph, self.frontier, self.goal = graph, frontier, 0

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
                self._relax(links[index], 0, self.graph.octile(links[index], row, col))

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
                distance = self.frontier.distance[node]
                first, stop = self.graph.first_edge[node], self.graph.first_edge[node + 1]
                for edge in range(first, stop):
                    far = self.graph.far_node[edge]
                    self._relax(far, node, distance + self.graph.edge_length[edge])
                work -= stop - first
        return False

    def _relax(self, node: int, parent: int, distance: float) -> None:
        if not self.frontier.position[node] or distance < self.frontier.distance[node]:
            self.frontier.push(node, parent, distance, self._estimate(node) if self.goal else 0)

    def _estimate(self, node: int) -> float:
        octile = self.graph.octile(node, self.goal_row, self.goal_col)
        return max(octile, self.bounds.estimate(node))

    def finish(self) -> int:
        """Clear `marks`. List in `links` the cells where the route turns, goal first. Count them."""
        for index in range(self.goal_links):
            self.is_linked[self.links[index]] = 0
        self.links[0], node, count = self.goal, self.last, 1
        while node:
            self.links[count] = self.graph.cell_of[node]
            node, count = self.frontier.parent[node], count + 1
        self.links[count] = self.start
        return count + 1
