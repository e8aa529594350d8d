"""Dijkstra's search and A*, for diagonal steps and for cells that differ in cost.

Directions 4 to 7 are the diagonals: `4 + d` lies between direction `d` and the next one clockwise.
"""

from mazekit._kernels.buffers import Bytes, Floats, Ints, Tiles
from mazekit._kernels.search.heuristic import OctileHeuristic
from mazekit._kernels.search.priority_queue import IndexedHeap

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil

ROOT_TWO = 2**0.5


class WeightedSearch:
    """A step costs its length times `costs` of the cell that it enters, or 1 if `costs` is empty.

    There are 4 `offsets`, or 8.
    """

    def __init__(self, tiles: Tiles, offsets: Ints, costs: Floats, frontier: IndexedHeap) -> None:
        self.tiles, self.offsets, self.costs, self.frontier = tiles, offsets, costs, frontier

    def run(self, starts: Ints, goal: int, least_cost: float) -> None:
        """Search until the goal is settled, or everywhere if `goal` is 0.

        With a `least_cost` that no cell undercuts this is A*, and with 0 it is Dijkstra's search.
        """
        self.ruler = OctileHeuristic(self.offsets, goal, least_cost)
        with nogil:
            for place in range(len(starts)):
                self.frontier.offer(starts[place], 0, 0, 0)
            while self.frontier.size:
                cell = self.frontier.take()
                if cell == goal:
                    break
                self._go_on(cell)

    def nearest(self, start: int, is_goal: Bytes) -> int:
        """Give the first goal that Dijkstra's search settles, or 0 if there is none."""
        self.ruler = OctileHeuristic(self.offsets, 0, 0)
        with nogil:
            self.frontier.offer(start, 0, 0, 0)
            while self.frontier.size:
                cell = self.frontier.take()
                if is_goal[cell]:
                    return cell
                self._go_on(cell)
        return 0

    def _go_on(self, cell: int) -> None:
        spent, ways = self.frontier.spent[cell], 0
        for direction in range(4):
            if self.tiles[cell + self.offsets[direction]]:
                ways |= 17 << direction  # twice over, so that north follows west
                self._step(cell, direction, spent, 1)
        for direction in range(4, len(self.offsets)):
            cuts_no_corner = ways >> (direction - 4) & 3 == 3
            if cuts_no_corner and self.tiles[cell + self.offsets[direction]]:
                self._step(cell, direction, spent, ROOT_TWO)

    def _step(self, cell: int, direction: int, spent: float, length: float) -> None:
        cell += self.offsets[direction]
        spent += length * self.costs[cell] if len(self.costs) else length
        if not self.frontier.came_by[cell] or spent < self.frontier.spent[cell]:
            estimate = self.ruler.estimate(cell) if self.ruler.least_cost else 0
            self.frontier.offer(cell, direction, spent, estimate)

    def gather(self, rows: int, cols: int) -> None:
        """Close up `spent` without the ring, with -1 where the search did not come."""
        came_by, spent = self.frontier.came_by, self.frontier.spent
        with nogil:
            for row in range(rows):
                for col in range(cols):
                    cell = (row + 1) * (cols + 2) + col + 1
                    spent[row * cols + col] = spent[cell] if came_by[cell] else -1
