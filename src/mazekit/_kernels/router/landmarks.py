"""Landmarks: a few far-flung nodes of a network, and every node's distance from them."""

from mazekit._kernels.buffers import Floats, Ints, floats, zeros

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil


class Landmarks:
    """Each part of the maze has its own `count`. A node's distances lie together in `marks`."""

    def __init__(self, cell_of: Ints, part: Ints, count: int) -> None:
        self.cell_of, self.part = cell_of, part
        self.count, self.known = count, 0
        self.marks = floats(count * len(cell_of))

    def choose(self, parts: int) -> Ints:
        """Give for each part the node that is farthest from its landmarks so far, or 0."""
        chosen, farthest = zeros(parts), floats(parts)
        with nogil:
            for node in range(1, len(self.cell_of)):
                nearest, place = self.marks[node * self.count], self.part[self.cell_of[node]] - 1
                for number in range(1, self.known):
                    nearest = min(nearest, self.marks[node * self.count + number])
                if nearest >= farthest[place]:
                    chosen[place], farthest[place] = node, nearest
        return chosen

    def add(self, spent: Floats, limit: float) -> None:
        """Enter the distances from the chosen nodes. A cut at `limit` only weakens a bound."""
        with nogil:
            for node in range(1, len(self.cell_of)):
                self.marks[node * self.count + self.known] = min(spent[node], limit)
        self.known += 1
