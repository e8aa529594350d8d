"""A priority queue of cells, in which a cell can move up."""

from mazekit._kernels.buffers import Floats, Ints


class Heap:
    """A binary heap in `cells` and `keys`. `places[cell]` is where a cell is, or -1 once taken."""

    def __init__(self, cells: Ints, keys: Floats, places: Ints) -> None:
        self.cells = cells
        self.keys = keys
        self.places = places
        self.size = 0

    def add(self, cell: int, key: float) -> None:
        self.size += 1
        self._rise(self.size - 1, cell, key)

    def promote(self, cell: int, key: float) -> None:
        """Give a waiting cell a smaller key."""
        self._rise(self.places[cell], cell, key)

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
