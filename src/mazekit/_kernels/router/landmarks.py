"""Landmarks, for lower bounds on distance (ALT; Goldberg and Harrelson, 2005).

By the triangle inequality, a node that is 20 from a landmark is at least 70 from a goal that is 90
from it.
"""

from mazekit._kernels.buffers import Ints, floats, sparse_floats, zeros
from mazekit._kernels.search.priority_queue import PriorityQueue

from ..cython import nogil

COUNT = 8  # a node's distances from them fill one cache line


class Landmarks:
    """Far-apart nodes in each component of a graph. A node's `distances` from them lie together.

    Nodes are numbered from 1. Call `push_next`, settle every node and call `add`, until `is_full`.
    """

    def __init__(self, cell_of: Ints, labels: Ints, components: int) -> None:
        self.cell_of, self.labels, self.components = cell_of, labels, components
        # Mapped memory begins on a cache line.
        self.distances, self.known = sparse_floats(COUNT * len(cell_of)), 0

    def is_full(self) -> bool:
        return self.known == COUNT

    def push_next(self, frontier: PriorityQueue) -> None:
        """Push, for each component, the node that is farthest from its landmarks so far."""
        chosen, farthest = zeros(self.components), floats(self.components)
        with nogil:
            for node in range(1, len(self.cell_of)):
                component = self.labels[self.cell_of[node]] - 1
                nearest = self.distances[node * COUNT]
                for number in range(1, self.known):
                    nearest = min(nearest, self.distances[node * COUNT + number])
                if nearest >= farthest[component]:
                    chosen[component], farthest[component] = node, nearest
            for component in range(self.components):
                if chosen[component]:
                    frontier.push(chosen[component], 0, 0, 0)

    def add(self, frontier: PriorityQueue) -> None:
        """Store the distances from the nodes that were pushed."""
        with nogil:
            for node in range(1, len(self.cell_of)):
                self.distances[node * COUNT + self.known] = frontier.distance[node]
        self.known += 1


class LandmarkHeuristic:
    """Lower bounds on the distance to one goal, which need not be a node.

    If a path `is_symmetric`, as long as its reverse, each bound holds both ways.
    """

    def __init__(self, landmarks: Landmarks, is_symmetric: bool) -> None:
        self.landmarks, self.is_symmetric, self.has_goal = landmarks, is_symmetric, False
        self.to_goal = [0.0] * 8

    def add_way(self, node: int, length: float) -> None:
        """Note one of the last nodes on the ways to the goal, and the `length` that is left."""
        for number in range(COUNT):
            via = self.landmarks.distances[node * COUNT + number] + length
            self.to_goal[number] = min(via, self.to_goal[number]) if self.has_goal else via
        self.has_goal = True

    def most_beyond(self, other: "LandmarkHeuristic") -> float:
        """Give the most by which this goal is farther from a landmark than the `other` goal is."""
        most = 0.0
        for number in range(COUNT):
            most = max(most, self.to_goal[number] - other.to_goal[number])
        return most

    def cap(self, limit: float) -> bool:
        """Weaken the bounds from landmarks beyond `limit`, and say whether there were any."""
        is_capped = False
        for number in range(COUNT):
            if self.to_goal[number] > limit:
                self.to_goal[number], is_capped = limit, True
        return is_capped

    def estimate(self, node: int) -> float:
        bound = 0.0
        for number in range(8):  # COUNT, as a number that lets the compiler unroll the loop
            gap = self.to_goal[number] - self.landmarks.distances[node * 8 + number]
            bound = max(bound, abs(gap) if self.is_symmetric else gap)
        return bound
