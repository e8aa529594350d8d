"""Jump point search (Harabor and Grastien, 2011 and 2014), with no costs and no cut corners.

Of all shortest routes it follows only those that take each diagonal step as early as they can. Such
a route leaves a straight line only at a *jump point*: a cell with a *forced neighbour*, which is an
open cell to its side that has a wall behind it. A* then runs over the jump points alone. A diagonal
jump pushes what the straight jumps along it find, and makes no node of its own.
"""

from mazekit._kernels.buffers import Tiles
from mazekit._kernels.search.bitmaps import StopBitmaps
from mazekit._kernels.search.frontier import Frontier

from ..cython import nogil

NORTH, EAST, SOUTH, WEST = 0, 1, 2, 3


class JumpPointSearch:
    """One search. Steps have the lengths `straight` and `diagonal`, in a ratio between 1 and 2.

    The way from a node's parent to the node is diagonal first, and then straight.
    """

    def __init__(
        self, tiles: Tiles, stride: int, bitmaps: StopBitmaps, straight: float, diagonal: float
    ) -> None:
        self.tiles, self.stride, self.bitmaps = tiles, stride, bitmaps
        self.straight, self.diagonal = straight, diagonal

    def begin(self, frontier: Frontier, start: int, goal: int) -> None:
        self.frontier, self.goal, self.found = frontier, goal, 0
        self.goal_row, self.goal_col = goal // self.stride, goal % self.stride
        self.frontier.push(start, 0, 0, 0)

    def advance(self, work: int) -> bool:
        """Make about `work` jumps, and say whether the search is over. If so, see `found`."""
        self.jumps = 0
        with nogil:
            while self.jumps < work:
                self.node = self.frontier.pop()
                if self.node < 0 or self.node == self.goal:
                    self.found = max(self.node, 0)
                    return True
                self._expand(self.node // self.stride, self.node % self.stride)
        return False

    def _expand(self, row: int, col: int) -> None:
        distance, parent = self.frontier.distance[self.node], self.frontier.parent[self.node]
        if not parent:
            for direction in range(4):
                self._jump(row, col, direction, distance)
                self._jump_diagonally(row, col, direction, (direction + 1) & 3, distance)
            return
        ahead = _main_direction(row - parent // self.stride, col - parent % self.stride)
        self._jump(row, col, ahead, distance)
        for turn in range(1, 4, 2):
            side = (ahead + turn) & 3
            neighbour = self.node + self._offset(side)
            if self.tiles[neighbour] and not self.tiles[neighbour - self._offset(ahead)]:  # forced
                self._jump(row, col, side, distance)
                self._jump_diagonally(row, col, ahead, side, distance)

    def _jump(self, row: int, col: int, direction: int, distance: float) -> None:
        """Go straight, and push the goal or the first jump point, unless a wall comes first."""
        self.jumps += 1
        steps = self.bitmaps.scan(direction, row, col)
        down, right = _down(direction), _right(direction)
        if (row == self.goal_row) if right else (col == self.goal_col):
            to_goal = (self.goal_row - row) * down + (self.goal_col - col) * right
            if 0 <= to_goal < steps:
                steps = to_goal
        self._relax(row + steps * down, col + steps * right, distance + steps * self.straight)

    def _jump_diagonally(self, row: int, col: int, one: int, other: int, distance: float) -> None:
        """Step between two straight directions up to a wall, and jump both ways after each step."""
        cell, first, second = row * self.stride + col, self._offset(one), self._offset(other)
        down, right = _down(one) + _down(other), _right(one) + _right(other)
        while (
            self.tiles[cell + first]
            and self.tiles[cell + second]
            and self.tiles[cell + first + second]
        ):
            cell, row, col = cell + first + second, row + down, col + right
            distance += self.diagonal
            self._jump(row, col, one, distance)
            self._jump(row, col, other, distance)

    def _relax(self, row: int, col: int, distance: float) -> None:
        cell = row * self.stride + col
        if not self.tiles[cell]:
            return
        if not self.frontier.position[cell] or distance < self.frontier.distance[cell]:
            down, across = abs(self.goal_row - row), abs(self.goal_col - col)
            octile = self.diagonal * min(down, across) + self.straight * abs(down - across)
            self.frontier.push(cell, self.node, distance, octile)

    def _offset(self, direction: int) -> int:
        return _down(direction) * self.stride + _right(direction)


def _main_direction(down: int, right: int) -> int:
    if abs(down) > abs(right):
        return SOUTH if down > 0 else NORTH
    return EAST if right > 0 else WEST


def _down(direction: int) -> int:
    return (direction == SOUTH) - (direction == NORTH)


def _right(direction: int) -> int:
    return (direction == EAST) - (direction == WEST)
