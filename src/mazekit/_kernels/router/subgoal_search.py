"""A* over the subgoal graph, with landmark lower bounds, in O(edges log nodes) time at worst."""

from mazekit._kernels.buffers import Bytes, Ints
from mazekit._kernels.router.landmarks import LandmarkHeuristic, Landmarks
from mazekit._kernels.router.subgoal_graph import SubgoalGraph
from mazekit._kernels.search.priority_queue import PriorityQueue

from ..cython import nogil

# A factor on the heuristic, so that of nodes that tie, the one nearest the goal comes first. Where
# every length is a whole number of straight steps, ties abound, and it changes no other order.
TIE_BREAK = 1 + 2**-30


class SubgoalSearch:
    """One search, from the subgoals that are linked to the start to one that is linked to the goal.

    The heuristic is exact at a node of the second kind, so the first that is settled is the best.
    The two ends trade places if the landmarks favour that.
    """

    def __init__(self, graph: SubgoalGraph, frontier: PriorityQueue) -> None:
        self.graph, self.frontier, self.goal = graph, frontier, 0
        self.weight = TIE_BREAK if self.graph.diagonal == 2 * self.graph.straight else 1

    def begin(self, landmarks: Landmarks, start: int, goal: int, links: Ints, marks: Bytes) -> None:
        """Take two cells that are connected, but not direct-h-reachable. `marks` must be clear."""
        self.links, self.is_linked = links, marks
        self.bounds, other = LandmarkHeuristic(landmarks, True), LandmarkHeuristic(landmarks, True)
        middle = self._link(goal, 0, self.bounds)
        stop = self._link(start, middle, other)
        # A landmark beyond the goal draws the search along one route. One behind the start only
        # drives it away, along every route that leads outwards. So head for the best landmark.
        self.is_reversed = self.bounds.most_beyond(other) > other.most_beyond(self.bounds)
        if self.is_reversed:
            self.bounds = other
            self._set_goal(start, middle, stop)
            self._set_start(goal, 0, middle)
        else:
            self._set_goal(goal, 0, middle)
            self._set_start(start, middle, stop)

    def _link(self, cell: int, first: int, bounds: LandmarkHeuristic) -> int:
        """List an end's subgoals in `links` from `first`, and in `bounds`. Give where they stop."""
        if self.graph.node_of[cell]:
            self.links[first], stop = self.graph.node_of[cell], first + 1
        else:
            stop = self.graph.list_reachable(cell, self.links, first)
        row, col = cell // self.graph.stride, cell % self.graph.stride
        for index in range(first, stop):
            bounds.add_way(self.links[index], self.graph.octile(self.links[index], row, col))
        return stop

    def _set_goal(self, cell: int, first: int, stop: int) -> None:
        self.goal, self.first_marked, self.stop_marked = cell, first, stop
        self.goal_row, self.goal_col = cell // self.graph.stride, cell % self.graph.stride
        for index in range(first, stop):
            self.is_linked[self.links[index]] = 1

    def _set_start(self, cell: int, first: int, stop: int) -> None:
        self.start, row, col = cell, cell // self.graph.stride, cell % self.graph.stride
        for index in range(first, stop):
            node = self.links[index]
            self.frontier.push(node, 0, self.graph.octile(node, row, col), self._estimate(node))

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
                self._relax_edges(node, first, stop)
                work -= stop - first
        return False

    def _relax_edges(self, node: int, first: int, stop: int) -> None:
        distance = self.frontier.distance[node]
        for edge in range(first, stop):
            far, via = self.graph.far_node[edge], distance + self.graph.edge_length[edge]
            if (self.frontier.position[far] == 0) | (via < self.frontier.distance[far]):
                self.frontier.push(far, node, via, self._estimate(far) if self.goal else 0)

    def _estimate(self, node: int) -> float:
        octile = self.graph.octile(node, self.goal_row, self.goal_col)
        return self.weight * max(octile, self.bounds.estimate(node))

    def finish(self) -> int:
        """Clear `marks`. List the route's waypoints in `links`, goal first, and count them."""
        for index in range(self.first_marked, self.stop_marked):
            self.is_linked[self.links[index]] = 0
        self.links[0], node, count = self.goal, self.last, 1
        while node:
            self.links[count] = self.graph.cell_of[node]
            node, count = self.frontier.parent[node], count + 1
        self.links[count] = self.start
        if self.is_reversed:
            for index in range((count + 1) // 2):
                mirror = count - index
                self.links[index], self.links[mirror] = self.links[mirror], self.links[index]
        return count + 1
