"""A heuristic for maps on which a few neighbouring cells cost far less than all others.

The octile heuristic takes every cell to cost the least, so one tiny cost makes it useless. This one
takes a box round the cheapest cells to be free, and all else to cost the least that it does there.
"""

from math import inf
from typing import Any

from mazekit._kernels.router.slices import slices

from ..cython import nogil

CHEAP = 2.0  # times the least cost, or less


class CheapRegion:
    """The box that holds every step into a cheap cell, and the `other_cost`, least of the rest."""

    def __init__(self, terrain: Any) -> None:
        self.tiles, self.costs, self.stride = terrain.grid.tiles, terrain.costs, terrain.offsets[2]
        self.saving: float = 2 - terrain.diagonal_cost  # of a diagonal over two straight steps
        self.top, self.left, self.bottom, self.right = len(self.tiles), self.stride, 0, 0
        self.other_cost = inf
        for first, stop in slices(len(self.costs)):
            self._enclose(first, stop, CHEAP * terrain.least_cost)
        area = (self.bottom - self.top) * (self.right - self.left)
        self.is_useful = self.other_cost < inf and 2 * area < len(self.tiles)

    def _enclose(self, first: int, stop: int, most: float) -> None:
        with nogil:
            for cell in range(first, stop):
                if self.tiles[cell] and self.costs[cell] > most:
                    self.other_cost = min(self.other_cost, self.costs[cell])
                elif self.tiles[cell]:
                    row, col = cell // self.stride, cell % self.stride
                    self.top, self.bottom = min(self.top, row - 1), max(self.bottom, row + 1)
                    self.left, self.right = min(self.left, col - 1), max(self.right, col + 1)

    def estimate(self, cell: int, goal: int) -> float:
        """Give a lower bound on the cost to `goal`: the way is either direct, or by the box."""
        down = cell // self.stride - goal // self.stride
        direct = self._octile(abs(down), abs(cell - goal - down * self.stride))
        return self.other_cost * min(direct, self._to_box(cell) + self._to_box(goal))

    def _to_box(self, cell: int) -> float:
        row, col = cell // self.stride, cell % self.stride
        down = max(self.top - row, row - self.bottom, 0)
        return self._octile(down, max(self.left - col, col - self.right, 0))

    def _octile(self, down: int, across: int) -> float:
        return down + across - self.saving * min(down, across)
