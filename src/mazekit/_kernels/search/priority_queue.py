"""The priority queue of Dijkstra's algorithm and A*: a binary heap, O(log n) per operation."""

from mazekit._kernels.buffers import Bytes, Floats, Ints

# Among routes that tie but for rounding, this favours the one nearer the goal. Without it a search
# of open ground would spread over all of them. It is too small to change any other order.
TIE_BREAK = 1 + 2**-40


class IndexedHeap:
    """A heap in `cells` and `keys`. `positions[cell]` is where a cell is, or -1 once popped.

    For each cell that is marked in `came_by`, `distance` is the cost of the best way so far.
    """

    def __init__(
        self, came_by: Bytes, distance: Floats, cells: Ints, keys: Floats, positions: Ints
    ) -> None:
        self.came_by, self.distance = came_by, distance
        self.cells, self.keys, self.positions = cells, keys, positions
        self.size = 0

    def push(self, cell: int, direction: int, cost: float, estimate: float) -> None:
        """Insert `cell`, or decrease its key, with the way that reaches it."""
        if not self.came_by[cell]:
            self.positions[cell], self.size = self.size, self.size + 1
        if self.positions[cell] >= 0:  # a popped cell is settled, whatever rounding may suggest
            self.came_by[cell], self.distance[cell] = direction + 1, cost
            self._sift_up(self.positions[cell], cell, cost + estimate * TIE_BREAK)

    def pop(self) -> int:
        """Remove the cell with the least key."""
        least, hole = self.cells[0], 0
        self.size -= 1
        # Sink the hole to the bottom, and let the last cell rise from there, seldom far.
        while 2 * hole + 1 < self.size:
            child = 2 * hole + 1
            child += self.keys[child + 1] < self.keys[child]
            self._put(hole, self.cells[child], self.keys[child])
            hole = child
        if hole != self.size:
            self._sift_up(hole, self.cells[self.size], self.keys[self.size])
        self.positions[least] = -1
        return least

    def _sift_up(self, position: int, cell: int, key: float) -> None:
        while position and key < self.keys[(position - 1) >> 1]:
            parent = (position - 1) >> 1
            self._put(position, self.cells[parent], self.keys[parent])
            position = parent
        self._put(position, cell, key)

    def _put(self, position: int, cell: int, key: float) -> None:
        self.cells[position], self.keys[position], self.positions[cell] = cell, key, position
