"""Dijkstra's algorithm (1959) and A*, for diagonal steps and costs, in O(cells log cells) time."""

from mazekit._kernels.buffers import Floats, Ints, Tiles
from mazekit._kernels.search.priority_queue import IndexedHeap

from ..cython import nogil

ROOT_TWO = 2**0.5


class OctileHeuristic:
    """A lower bound on the cost to `goal`: as if there were no walls, and all cells cost least."""

    def __init__(self, offsets: Ints, goal: int, least_cost: float) -> None:
        self.stride, self.goal, self.least_cost = offsets[2], goal, least_cost
        self.goal_row, self.goal_col = divmod(goal, offsets[2])
        self.saving = 2 - ROOT_TWO if len(offsets) == 8 else 0  # of a diagonal over two steps

    def estimate(self, cell: int) -> float:
        row = cell // self.stride
        down, across = abs(self.goal_row - row), abs(self.goal_col - (cell - row * self.stride))
        return self.least_cost * (down + across - self.saving * min(down, across))


class WeightedSearch:
    """A step costs its length times `costs` of the cell that it enters, or 1 if `costs` is empty.

    There are 4 `offsets`, or 8.
    """

    def __init__(self, tiles: Tiles, offsets: Ints, costs: Floats, frontier: IndexedHeap) -> None:
        self.tiles, self.offsets, self.costs, self.frontier = tiles, offsets, costs, frontier

    def run(self, starts: Ints, goal: int, least_cost: float, is_goal: Tiles) -> int:
        """Search until `goal` or a cell in `is_goal` is settled, and give it. Give 0 if none is.

        With a `least_cost` that no cell undercuts this is A*, and with 0 it is Dijkstra's search.
        """
        self.heuristic = OctileHeuristic(self.offsets, goal, least_cost)
        with nogil:
            for index in range(len(starts)):
                self.frontier.push(starts[index], 0, 0, 0)
            while self.frontier.size:
                cell = self.frontier.pop()
                if cell == goal or (len(is_goal) and is_goal[cell]):
                    return cell
                self._expand(cell)
        return 0

    def _expand(self, cell: int) -> None:
        distance, exits = self.frontier.distance[cell], 0
        for direction in range(4):
            if self.tiles[cell + self.offsets[direction]]:
                exits |= 1 << direction
                self._relax(cell, direction, distance, 1)
        for direction in range(4, len(self.offsets)):
            if _cuts_no_corner(exits, direction) and self.tiles[cell + self.offsets[direction]]:
                self._relax(cell, direction, distance, ROOT_TWO)

    def _relax(self, cell: int, direction: int, distance: float, length: float) -> None:
        cell += self.offsets[direction]
        distance += length * self.costs[cell] if len(self.costs) else length
        if not self.frontier.came_by[cell] or distance < self.frontier.distance[cell]:
            estimate = self.heuristic.estimate(cell) if self.heuristic.least_cost else 0
            self.frontier.push(cell, direction, distance, estimate)

    def drop_ring(self, rows: int, cols: int) -> None:
        """Pack the distances into their first `rows * cols`, with -1 where there is none."""
        came_by, distance = self.frontier.came_by, self.frontier.distance
        with nogil:
            for row in range(rows):
                for col in range(cols):
                    cell = (row + 1) * (cols + 2) + col + 1
                    distance[row * cols + col] = distance[cell] if came_by[cell] else -1


def _cuts_no_corner(exits: int, diagonal: int) -> bool:
    """Say whether the bit set `exits` has both of the directions beside `diagonal`."""
    repeated = exits | exits << 4  # so that north also follows west
    return repeated >> (diagonal - 4) & 0b11 == 0b11
