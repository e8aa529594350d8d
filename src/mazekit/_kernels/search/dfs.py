"""Depth-first search for a shortest path, by branch and bound.

A cell is entered again whenever a shorter way to it is found, so the time is O(cells * limit).
`search.algorithms` raises the limit by iterative deepening (Korf, 1985).
"""

from mazekit._kernels.buffers import Bytes, Ints, zeros

from ..cython import nogil


class DepthFirst:
    """One depth-first search for the shortest route of fewer than `limit` steps.

    The stack is the route being tried. The search goes on after it meets the goal, and takes a
    cell again only when it has come by a shorter way, which prevents cycles and repeats. The
    best route so far is recorded in `came_by`, and its length becomes the new `limit`.

    With a `limit` of 0 it looks for any route at all. It then enters each cell once, in O(cells).
    """

    def __init__(
        self, tiles: bytes, offsets: Ints, start: int, goal: int, came_by: Bytes, limit: int
    ) -> None:
        self.tiles = tiles
        self.offsets = offsets
        self.goal = goal
        self.came_by = came_by
        self.limit, self.wants_shortest = limit, limit > 0
        self.fewest_cells = zeros(len(tiles))  # on any way to each cell so far; 0 if unseen
        self.stack = zeros(len(tiles))
        self.tried = bytearray(len(tiles))  # how many directions, at each depth of the stack
        self.depth = 0
        self._push(start, 0)

    def advance(self, tries: int) -> bool:
        """Try that many steps, and say whether the search is over.

        A search can be long, and between two calls Python can notice Ctrl-C.
        """
        with nogil:
            while self.depth and tries:
                top = self.depth - 1
                direction = self.tried[top]
                if direction == 4:
                    self.depth = top
                else:
                    self.tried[top] = direction + 1
                    self._try(self.stack[top] + self.offsets[direction], direction)
                tries -= 1
        return self.depth == 0

    def _try(self, cell: int, direction: int) -> None:
        if not self.tiles[cell] or 0 < self.fewest_cells[cell] <= self.depth + 1:
            return
        if not self.wants_shortest:
            if not self.fewest_cells[cell] and not self.fewest_cells[self.goal]:
                self._push(cell, direction)
        elif self.depth + self._manhattan_to_goal(cell) < self.limit:
            self._push(cell, direction)

    def _push(self, cell: int, direction: int) -> None:
        if cell == self.goal:
            self.limit = self.depth
        self.stack[self.depth] = cell
        self.tried[self.depth] = 0
        self.depth += 1
        self.fewest_cells[cell] = self.depth
        self.came_by[cell] = direction + 1

    def _manhattan_to_goal(self, cell: int) -> int:
        stride = self.offsets[2]
        return abs(self.goal // stride - cell // stride) + abs(self.goal % stride - cell % stride)
