"""A simple subgoal graph (Uras, Koenig and Hernández, 2013), with no costs and no cut corners.

A *subgoal* is a cell diagonally next to a convex corner, and a shortest route need turn nowhere
else. An edge joins two subgoals that are *direct-h-reachable*: every route between them that would
be shortest on open ground is open, and passes no other subgoal.
"""

from mazekit._kernels.buffers import Ints, Tiles, floats, sparse_zeros, zeros
from mazekit._kernels.search.bitmaps import StopBitmaps

from ..cython import nogil


class SubgoalGraph:
    """`node_of[cell]` numbers the subgoals from 1, and is 0 elsewhere.

    `bitmaps` stop at corners. After `finish_edges`, the edges out of a node run from
    `first_edge[node]` up to the next node's first.

    Steps have the lengths `straight` and `diagonal`.
    """

    def __init__(
        self, tiles: Tiles, offsets: Ints, bitmaps: StopBitmaps, straight: float, diagonal: float
    ) -> None:
        self.tiles, self.offsets, self.stride, self.bitmaps = tiles, offsets, offsets[2], bitmaps
        self.straight, self.diagonal = straight, diagonal
        self.nodes = nodes = bitmaps.corners + 1
        self.node_of, self.first_edge = sparse_zeros(len(tiles)), zeros(nodes + 1)
        self.cell_of, self.places = zeros(nodes), zeros(2 * nodes)  # each a row and a column
        self._number_subgoals()

    def _number_subgoals(self) -> None:
        node = 0
        with nogil:
            for row in range(1, len(self.tiles) // self.stride - 1):
                col = 0
                while col < self.stride - 1:
                    col += self.bitmaps.scan(1, row, col)  # eastwards
                    cell = row * self.stride + col
                    if self.tiles[cell]:
                        self.node_of[cell] = node = node + 1
                        self.cell_of[node] = cell
                        self.places[2 * node], self.places[2 * node + 1] = row, col

    def begin_edges(self, most_edges: int) -> None:
        self.far_node = sparse_zeros(most_edges + self.nodes)  # so that one more node always fits
        self.most_edges, self.linked = most_edges, 1

    def advance(self, work: int) -> bool:
        """Add the edges of up to `work` nodes. Say whether all are added, or there are too many."""
        with nogil:
            for node in range(self.linked, min(self.linked + work, self.nodes)):
                first = self.first_edge[node]
                if first > self.most_edges:
                    return True
                stop = self.list_reachable(self.cell_of[node], self.far_node, first)
                self.first_edge[node + 1], self.linked = stop, node + 1
        return self.linked == self.nodes

    def finish_edges(self) -> None:
        """Move the edges to memory of just their size, and measure them."""
        listed, count = self.far_node, self.first_edge[self.nodes]
        self.far_node, self.edge_length = zeros(count), floats(count)
        with nogil:
            for node in range(1, self.nodes):
                row, col = self.places[2 * node], self.places[2 * node + 1]
                for edge in range(self.first_edge[node], self.first_edge[node + 1]):
                    self.far_node[edge] = listed[edge]
                    self.edge_length[edge] = self.octile(listed[edge], row, col)

    def octile(self, node: int, row: int, col: int) -> float:
        """Give the distance on open ground from a node to a cell."""
        down, across = abs(self.places[2 * node] - row), abs(self.places[2 * node + 1] - col)
        return self.diagonal * min(down, across) + self.straight * abs(down - across)

    def list_reachable(self, cell: int, found: Ints, count: int) -> int:
        """Add to the `count` nodes in `found` those direct-h-reachable from `cell`. Count again."""
        for direction in range(4):
            end = cell + self._steps_to_stop(cell, direction) * self.offsets[direction]
            if self.tiles[end]:
                found[count], count = self.node_of[end], count + 1
            turned = (direction + 1) & 3
            diagonals = self._diagonal_clearance(cell, direction, turned)
            count = self._sweep(cell, direction, turned, diagonals, found, count)
            count = self._sweep(cell, turned, direction, diagonals, found, count)
            end = cell + diagonals * (self.offsets[direction] + self.offsets[turned])
            if self._is_open_diagonally(end, direction, turned):
                end += self.offsets[direction] + self.offsets[turned]
                found[count], count = self.node_of[end], count + 1
        return count

    def _diagonal_clearance(self, cell: int, one: int, other: int) -> int:
        """Count the steps between two directions that come before a wall or a subgoal."""
        steps, offset = 0, self.offsets[one] + self.offsets[other]
        while self._is_open_diagonally(cell, one, other) and not self.node_of[cell + offset]:
            cell, steps = cell + offset, steps + 1
        return steps

    def _sweep(
        self, cell: int, ahead: int, side: int, diagonals: int, found: Ints, count: int
    ) -> int:
        """Look `ahead` from each cell of a diagonal, each time less far than any stop so far."""
        nearest = self._steps_to_stop(cell, ahead)
        for _ in range(diagonals):
            if nearest == 1:
                break
            cell += self.offsets[ahead] + self.offsets[side]
            steps = self._steps_to_stop(cell, ahead)
            if steps < nearest:
                nearest, end = steps, cell + steps * self.offsets[ahead]
                if self.tiles[end]:
                    found[count], count = self.node_of[end], count + 1
        return count

    def _steps_to_stop(self, cell: int, direction: int) -> int:
        return self.bitmaps.scan(direction, cell // self.stride, cell % self.stride)

    def _is_open_diagonally(self, cell: int, one: int, other: int) -> bool:
        first, second = cell + self.offsets[one], cell + self.offsets[other]
        beyond = first + self.offsets[other]
        return self.tiles[first] != 0 and self.tiles[second] != 0 and self.tiles[beyond] != 0
