"""Dijkstra's search and A*, for diagonal steps and for cells that differ in cost.

Directions 4 to 7 are the diagonals: `4 + d` lies between direction `d` and the next one clockwise.
"""

from mazekit._kernels.buffers import Bytes, Floats, Ints
from mazekit._kernels.heap import Heap

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil

ROOT_TWO = 2**0.5
# Among routes that tie but for rounding, this favours the one nearer the goal. Without it a search
# of open ground would spread over all of them. It is too small to change any other order.
TIE_BREAK = 1 + 2**-40


class WeightedSearch:
    """A step costs its length times `costs` of the cell that it enters, or 1 if `costs` is empty.

    There are 4 `offsets`, or 8. `spent` gets the cost of the best way to each cell in `came_by`.
    """

    def __init__(
        self,
        tiles: Bytes | bytes,
        offsets: Ints,
        costs: Floats,
        heap: Heap,
        came_by: Bytes,
        spent: Floats,
    ) -> None:
        self.tiles = tiles
        self.offsets = offsets
        self.costs = costs
        self.heap = heap
        self.came_by = came_by
        self.spent = spent
        self.goal = 0
        self.least_cost = 0.0

    def run(self, starts: Ints, goal: int, least_cost: float) -> None:
        """Search until the goal is settled, or everywhere if `goal` is 0.

        With a `least_cost` that no cell undercuts this is A*, and with 0 it is Dijkstra's search.
        """
        with nogil:
            self.goal, self.least_cost = goal, least_cost * TIE_BREAK
            for place in range(len(starts)):
                self._offer(starts[place], 0, 0)
            while self.heap.size:
                cell = self.heap.take()
                if cell == goal:
                    break
                self._go_on(cell)

    def _go_on(self, cell: int) -> None:
        for direction in range(len(self.offsets)):
            neighbour = cell + self.offsets[direction]
            if self.tiles[neighbour] and not (
                direction >= 4 and self._cuts_corner(cell, direction)
            ):
                cost = self.costs[neighbour] if len(self.costs) else 1
                step = cost * ROOT_TWO if direction >= 4 else cost
                self._offer(neighbour, direction, self.spent[cell] + step)

    def _cuts_corner(self, cell: int, diagonal: int) -> bool:
        one, other = self.offsets[diagonal - 4], self.offsets[(diagonal + 1) & 3]
        return not (self.tiles[cell + one] and self.tiles[cell + other])

    def _offer(self, cell: int, direction: int, spent: float) -> None:
        if not self.came_by[cell]:
            self.heap.add(cell, spent + self._estimate(cell))
        elif spent < self.spent[cell] and self.heap.places[cell] >= 0:
            self.heap.promote(cell, spent + self._estimate(cell))
        else:
            return
        self.came_by[cell], self.spent[cell] = direction + 1, spent

    def _estimate(self, cell: int) -> float:
        """Cost the way to the goal as if it were open, and all of the cheapest ground."""
        if self.least_cost == 0:
            return 0
        stride = self.offsets[2]
        down = abs(self.goal // stride - cell // stride)
        across = abs(self.goal % stride - cell % stride)
        diagonals = min(down, across) if len(self.offsets) == 8 else 0
        return self.least_cost * (down + across - 2 * diagonals + ROOT_TWO * diagonals)

    def gather(self, rows: int, cols: int) -> None:
        """Close up `spent` without the ring, with -1 where the search did not come."""
        with nogil:
            for row in range(rows):
                for col in range(cols):
                    cell = (row + 1) * (cols + 2) + col + 1
                    self.spent[row * cols + col] = self.spent[cell] if self.came_by[cell] else -1
