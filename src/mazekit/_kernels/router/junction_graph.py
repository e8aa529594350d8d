"""A maze's core as a network: its junctions are the nodes, and its corridors the edges."""

from mazekit._kernels.buffers import Bytes, Floats, Ints, dense, floats, zeros

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil

ROOT_TWO = 2**0.5


class JunctionGraph:
    """`ways[cell]` has a bit for each step that stays in the core. A junction has three or more.

    `node_of[cell]` numbers the junctions from 1, and is 0 elsewhere. After `link`, the edges out
    of a node run from `first_edge[node]` up to the next node's first.
    """

    def __init__(self, core: Bytes, offsets: Ints, costs: Floats) -> None:
        self.offsets, self.costs = offsets, costs
        self.ways, self.node_of = dense(len(core)), zeros(len(core))
        self.nodes, self.edges, self.corridor_cells = 1, 0, 0
        self._survey_all(core)

    def _survey_all(self, core: Bytes) -> None:
        with nogil:
            for cell in range(len(core)):
                if core[cell]:
                    self._survey(core, cell)

    def _survey(self, core: Bytes, cell: int) -> None:
        ways, count = 0, 0
        for direction in range(len(self.offsets)):
            is_open = core[cell + self.offsets[direction]]
            if direction >= 4:
                is_open &= (ways >> (direction - 4)) & (ways >> ((direction + 1) & 3))
            ways, count = ways | is_open << direction, count + is_open
        self.ways[cell] = ways
        if count > 2:
            self.node_of[cell] = self.nodes
            self.nodes, self.edges = self.nodes + 1, self.edges + count
        else:
            self.corridor_cells += 1

    def link(self) -> None:
        """Give each edge its far node, its cost, and the direction of its last step."""
        self.cell_of, self.first_edge = zeros(self.nodes), zeros(self.nodes + 1)
        self.far_node, self.edge_cost = zeros(self.edges), floats(self.edges)
        self.arrival = dense(self.edges)
        walker = Walker(self)
        with nogil:
            for cell in range(len(self.ways)):
                if self.node_of[cell]:
                    self._link_junction(cell, walker)

    def _link_junction(self, cell: int, walker: "Walker") -> None:
        node = self.node_of[cell]
        edge = self.first_edge[node]
        for direction in range(8):
            if self.ways[cell] >> direction & 1:
                walker.walk(cell, direction, 0)
                self.far_node[edge], self.edge_cost[edge] = self.node_of[walker.cell], walker.cost
                self.arrival[edge], edge = walker.direction, edge + 1
        self.cell_of[node], self.first_edge[node + 1] = cell, edge

    def retrace(self, came_by: Bytes, start: int, goal: int, room: Bytes) -> int:
        """Do as `trail.retrace`, for a trail that marks nodes. The way back between is forced."""
        place = len(room)
        with nogil:
            direction = came_by[self.node_of[goal]] - 1
            while True:
                place -= 1
                room[place], goal = direction, goal - self.offsets[direction]
                if goal == start:
                    break
                behind = self.ways[goal] & ~(1 << direction)
                if _is_a_choice(behind):
                    direction = came_by[self.node_of[goal]] - 1
                else:
                    direction = _only_way(behind) ^ 2
        return place


class Walker:
    """Follows a corridor. It ends on `cell`, by a step in `direction`, having paid `cost`."""

    def __init__(self, network: JunctionGraph) -> None:
        self.network = network
        self.cell, self.direction, self.cost = 0, 0, 0.0

    def walk(self, cell: int, direction: int, stop: int) -> None:
        """Go from `cell` to the next junction, or to `stop` if that comes first."""
        cost = 0.0
        while True:
            cell += self.network.offsets[direction]
            step = self.network.costs[cell] if len(self.network.costs) else 1
            cost += step * ROOT_TWO if direction >= 4 else step
            ahead = self.network.ways[cell] & ~(1 << (direction ^ 2))
            if cell == stop or _is_a_choice(ahead):
                break
            direction = _only_way(ahead)
        self.cell, self.direction, self.cost = cell, direction, cost


def _is_a_choice(ways: int) -> bool:
    return ways & (ways - 1) != 0


def _only_way(ways: int) -> int:
    """Turn 1, 2, 4 or 8 into its direction. A corridor has no diagonals."""
    return (ways >> 1) - (ways >> 3)
