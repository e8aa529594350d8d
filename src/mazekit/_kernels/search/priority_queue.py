"""The cells, or nodes, that wait in a search by cost."""

from mazekit._kernels.buffers import Bytes, Floats, Ints

# Among routes that tie but for rounding, this favours the one nearer the goal. Without it a search
# of open ground would spread over all of them. It is too small to change any other order.
TIE_BREAK = 1 + 2**-40


class IndexedHeap:
    """A binary heap in `cells` and `keys`. `places[cell]` is where a cell is, or -1 once taken.

    `came_by` is the trail, and `spent` the cost of the best way so far to each cell that it marks.
    """

    def __init__(
        self, came_by: Bytes, spent: Floats, cells: Ints, keys: Floats, places: Ints
    ) -> None:
        self.came_by, self.spent = came_by, spent
        self.cells, self.keys, self.places = cells, keys, places
        self.size = 0

    def offer(self, cell: int, direction: int, spent: float, estimate: float) -> None:
        """Note the first way to `cell`, or a cheaper one."""
        if not self.came_by[cell]:
            self.places[cell], self.size = self.size, self.size + 1
        if self.places[cell] >= 0:  # a taken cell is settled, whatever rounding may suggest
            self.came_by[cell], self.spent[cell] = direction + 1, spent
            self._rise(self.places[cell], cell, spent + estimate * TIE_BREAK)

    def take(self) -> int:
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
            self._rise(hole, self.cells[self.size], self.keys[self.size])
        self.places[least] = -1
        return least

    def _rise(self, place: int, cell: int, key: float) -> None:
        while place and key < self.keys[(place - 1) >> 1]:
            parent = (place - 1) >> 1
            self._put(place, self.cells[parent], self.keys[parent])
            place = parent
        self._put(place, cell, key)

    def _put(self, place: int, cell: int, key: float) -> None:
        self.cells[place], self.keys[place], self.places[cell] = cell, key, place
