"""Dijkstra's algorithm (1959) and A*, for diagonal steps and costs, in O(cells log cells) time."""

from typing import Any

from mazekit._kernels.buffers import Tiles
from mazekit._kernels.search.priority_queue import PriorityQueue

from ..cython import nogil

# Among routes that tie but for rounding, this favours the one nearer the goal. Without it a search
# of open ground would spread over all of them. It is too small to change any other order.
TIE_BREAK = 1 + 2**-40


class OctileHeuristic:
    """A lower bound on the cost to `goal`: as if there were no walls, and all cells cost least."""

    def __init__(self, terrain: Any, goal: int) -> None:
        self.stride: int = terrain.offsets[2]
        self.goal_row: int = goal // self.stride
        self.goal_col: int = goal % self.stride
        self.least_cost: float = terrain.least_cost
        self.saving: float = 2 - terrain.diagonal_cost  # of a diagonal over two straight steps

    def estimate(self, cell: int) -> float:
        row = cell // self.stride
        down, across = abs(self.goal_row - row), abs(self.goal_col - (cell - row * self.stride))
        return self.least_cost * (down + across - self.saving * min(down, across))


class WeightedSearch:
    """A search by the steps of a `search.terrain.Terrain`. The goal that it settles is `found`.

    With one `goal` it is A*. With a `goal` of 0 it is Dijkstra's search, for any cell in `is_goal`.
    """

    def __init__(
        self, terrain: Any, frontier: PriorityQueue, start: int, goal: int, is_goal: Tiles
    ) -> None:
        self.tiles, self.offsets, self.costs = terrain.grid.tiles, terrain.offsets, terrain.costs
        self.diagonal_cost, self.cuts_corners = terrain.diagonal_cost, terrain.cuts_corners
        self.frontier, self.heuristic = frontier, OctileHeuristic(terrain, goal)
        self.goal, self.is_goal, self.found = goal, is_goal, 0
        self.frontier.push(start, 0, 0, 0)

    def advance(self, work: int) -> bool:
        """Settle up to `work` cells, and say whether the search is over."""
        with nogil:
            for _ in range(work):
                cell = self.frontier.pop()
                if cell < 0 or cell == self.goal or (not self.goal and self.is_goal[cell]):
                    self.found = max(cell, 0)
                    return True
                self._expand(cell)
        return False

    def _expand(self, cell: int) -> None:
        distance, exits = self.frontier.distance[cell], 0b1111 if self.cuts_corners else 0
        for direction in range(4):
            if self.tiles[cell + self.offsets[direction]]:
                exits |= 1 << direction
                self._relax(cell, cell + self.offsets[direction], distance, 1)
        for direction in range(4, len(self.offsets)):
            if _has_both_sides(exits, direction) and self.tiles[cell + self.offsets[direction]]:
                self._relax(cell, cell + self.offsets[direction], distance, self.diagonal_cost)

    def _relax(self, parent: int, cell: int, distance: float, length: float) -> None:
        distance += length * self.costs[cell] if len(self.costs) else length
        if (self.frontier.position[cell] == 0) | (distance < self.frontier.distance[cell]):
            estimate = TIE_BREAK * self.heuristic.estimate(cell) if self.goal else 0
            self.frontier.push(cell, parent, distance, estimate)


def _has_both_sides(exits: int, diagonal: int) -> bool:
    """Say whether the bit set `exits` has both of the directions beside `diagonal`."""
    repeated = exits | exits << 4  # so that north also follows west
    return repeated >> (diagonal - 4) & 0b11 == 0b11
