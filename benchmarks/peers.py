"""Other libraries, each at its best. Building their arrays and graphs is left out of the timing.

`as_steps` turns a mapper's result into an array of steps. A finder returns a route's cells.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import dijkstra3d
import nano_astar
import numpy
import pyastar2d
import tcod.path
from scipy import sparse
from scipy.sparse import csgraph

from mazekit import Cell, Maze


class Peers:
    def __init__(self, maze: Maze) -> None:
        self.is_open = is_open = numpy.asarray(maze)
        self.weights = numpy.where(is_open, 1, numpy.inf).astype(numpy.float32)
        self.blocked = (~is_open).astype(numpy.uint8)
        self.costs = is_open.astype(numpy.int8)
        self.graph = _graph(is_open)
        # dijkstra3d would copy an array that is not in column order.
        self.weights_by_column = numpy.asfortranarray(self.weights)
        self.is_open_by_column = numpy.asfortranarray(is_open)

    def mappers(self) -> dict[str, Callable[[Cell], Any]]:
        return {
            "dijkstra3d": partial(
                dijkstra3d.distance_field, self.weights_by_column, connectivity=4
            ),
            "SciPy": lambda start: csgraph.dijkstra(self.graph, indices=self._node(start)),
            "tcod": self._tcod_map,
        }

    def as_steps(self, result: Any) -> Any:
        steps = numpy.asarray(result).reshape(self.is_open.shape)
        return numpy.where(self.is_open & (steps < steps.size), steps, -1)

    def finders(self) -> dict[str, Callable[[Cell, Cell], Any]]:
        weighted = partial(dijkstra3d.dijkstra, self.weights_by_column, connectivity=4)
        return {
            "pyastar2d": partial(pyastar2d.astar_path, self.weights),
            "SciPy": self._scipy_route,
            "dijkstra3d": partial(
                dijkstra3d.binary_dijkstra, self.is_open_by_column, connectivity=4
            ),
            "dijkstra3d A*": partial(weighted, compass=True, compass_norm=1),
            "nano-astar": self._nano_route,
        }

    def _node(self, cell: Cell) -> int:
        return cell.row * self.is_open.shape[1] + cell.col

    def _tcod_map(self, start: Cell) -> Any:
        steps = tcod.path.maxarray(self.costs.shape, dtype=numpy.int32)
        steps[start] = 0
        return tcod.path.dijkstra2d(steps, self.costs, 1, 0, out=steps)

    def _scipy_route(self, start: Cell, goal: Cell) -> list[int]:
        parents = memoryview(csgraph.breadth_first_order(self.graph, self._node(start))[1])
        route = [self._node(goal)]
        while (parent := parents[route[-1]]) >= 0:
            route.append(parent)
        return route

    def _nano_route(self, start: Cell, goal: Cell) -> Any:
        return nano_astar.astar(self.blocked, start, goal, "manhattan", diagonal=False)[0]


def _graph(is_open: Any) -> Any:
    nodes = numpy.arange(is_open.size, dtype=numpy.int32).reshape(is_open.shape)
    west = nodes[:, :-1][is_open[:, :-1] & is_open[:, 1:]]
    north = nodes[:-1][is_open[:-1] & is_open[1:]]
    one, other = numpy.r_[west, north], numpy.r_[west + 1, north + is_open.shape[1]]
    ends = numpy.r_[one, other], numpy.r_[other, one]
    return sparse.csr_array((numpy.ones(2 * len(one)), ends), shape=(is_open.size,) * 2)
