"""A maze's core as a graph, built in O(cells) time: junctions are nodes, and corridors edges."""

from typing import Any

from mazekit._kernels.buffers import Bytes, dense, floats, zeros
from mazekit._kernels.router.slices import slices
from mazekit._kernels.search.priority_queue import PriorityQueue

from ..cython import nogil

DIRECTION_OF = bytes(max(exits.bit_length() - 1, 0) for exits in range(256))  # of a single exit


class JunctionGraph:
    """`exits[cell]` has a bit for each step that stays in the core. A junction has three or more.

    `node_of[cell]` numbers the junctions from 1, and is 0 elsewhere. After `add_edges`, the edges
    out of a node run from `first_edge[node]` up to the next node's first.
    """

    def __init__(self, core: Bytes, terrain: Any) -> None:
        self.offsets, self.costs = terrain.offsets, terrain.costs
        self.diagonal_cost, self.cuts_corners = terrain.diagonal_cost, terrain.cuts_corners
        self.exits, self.node_of = dense(len(core)), zeros(len(core))
        self.nodes, self.edges, self.corridor_cells = 1, 0, 0
        self._find_junctions(core)

    def _find_junctions(self, core: Bytes) -> None:
        for first, stop in slices(len(core)):
            with nogil:
                for cell in range(first, stop):
                    if core[cell]:
                        self._classify(core, cell)

    def _classify(self, core: Bytes, cell: int) -> None:
        exits, count = 0, 0
        for direction in range(len(self.offsets)):
            is_open = core[cell + self.offsets[direction]]
            if direction >= 4 and not self.cuts_corners:  # it needs both steps beside it
                is_open &= (exits >> (direction - 4)) & (exits >> ((direction + 1) & 3))
            exits, count = exits | is_open << direction, count + is_open
        self.exits[cell] = exits
        if count > 2:
            self.node_of[cell] = self.nodes
            self.nodes, self.edges = self.nodes + 1, self.edges + count
        else:
            self.corridor_cells += 1

    def has_exit(self, cell: int, direction: int) -> bool:
        return self.exits[cell] >> direction & 1 != 0

    def add_edges(self) -> None:
        """Give each edge its far node, its cost, and the direction of its last step."""
        self.cell_of, self.first_edge = zeros(self.nodes), zeros(self.nodes + 1)
        self.far_node, self.edge_cost = zeros(self.edges), floats(self.edges)
        self.arrival = dense(self.edges)
        walker = CorridorWalker(self)
        for first, stop in slices(len(self.exits)):
            with nogil:
                for cell in range(first, stop):
                    if self.node_of[cell]:
                        self._add_edges_from(cell, walker)

    def _add_edges_from(self, cell: int, walker: "CorridorWalker") -> None:
        node = self.node_of[cell]
        edge = self.first_edge[node]
        for direction in range(8):
            if self.has_exit(cell, direction):
                walker.walk(cell, direction, 0)
                self.far_node[edge], self.edge_cost[edge] = self.node_of[walker.cell], walker.cost
                self.arrival[edge], edge = walker.direction, edge + 1
        self.cell_of[node], self.first_edge[node + 1] = cell, edge

    def retrace(self, frontier: PriorityQueue, start: int, goal: int, steps: Bytes) -> int:
        """Write the steps that a search found at the end of `steps`, and give where they begin."""
        index = len(steps)
        with nogil:
            direction = frontier.parent[self.node_of[goal]]
            while True:
                index -= 1
                steps[index], goal = direction, goal - self.offsets[direction]
                if goal == start:
                    break
                behind = _without(self.exits[goal], direction)
                if _has_several(behind):
                    direction = frontier.parent[self.node_of[goal]]
                else:
                    direction = _opposite(_only_direction(behind))
        return index


class CorridorWalker:
    """Follows a corridor. It ends on `cell`, by a step in `direction`, having paid `cost`."""

    def __init__(self, graph: JunctionGraph) -> None:
        self.graph = graph
        self.cell, self.direction, self.cost = 0, 0, 0.0

    def walk(self, cell: int, direction: int, stop: int) -> None:
        """Go from `cell` to the next junction, or to `stop` if that comes first."""
        cost = 0.0
        while True:
            cell += self.graph.offsets[direction]
            step = self.graph.costs[cell] if len(self.graph.costs) else 1
            cost += step * self.graph.diagonal_cost if direction >= 4 else step
            ahead = _without(self.graph.exits[cell], _opposite(direction))
            if cell == stop or _has_several(ahead):
                break
            direction = _only_direction(ahead)
        self.cell, self.direction, self.cost = cell, direction, cost


def _opposite(direction: int) -> int:
    return direction ^ 2


def _without(exits: int, direction: int) -> int:
    return exits & ~(1 << direction)


def _has_several(exits: int) -> bool:
    return exits & (exits - 1) != 0


def _only_direction(exits: int) -> int:
    return DIRECTION_OF[exits]
