"""Jump point search (Harabor and Grastien, 2011 and 2014), with no costs and no cut corners.

Of all shortest routes it follows only those that take each diagonal step as early as they can. Such
a route leaves a straight line only at a *jump point*: a cell with a *forced neighbour*, which is an
open cell to its side that has a wall behind it. A* then runs over the jump points alone. A diagonal
jump pushes what the straight jumps along it find, and makes no node of its own. Nor does a bend in
a corridor join the queue, since there is only one way on from it.
"""

from mazekit._kernels.buffers import Tiles
from mazekit._kernels.search.bitmaps import StopBitmaps
from mazekit._kernels.search.priority_queue import PriorityQueue

from ..cython import nogil


class JumpPointSearch:
    """One search. Steps have the lengths `straight` and `diagonal`, in a ratio between 1 and 2.

    The way from a node's parent to the node is diagonal first, and then straight.
    """

    def __init__(
        self, tiles: Tiles, stride: int, bitmaps: StopBitmaps, straight: float, diagonal: float
    ) -> None:
        self.tiles, self.stride, self.bitmaps = tiles, stride, bitmaps
        self.straight, self.diagonal = straight, diagonal
        self.down, self.right, self.offsets = [-1, 0, 1, 0], [0, 1, 0, -1], [-stride, 1, stride, -1]

    def begin(self, frontier: PriorityQueue, start: int, goal: int) -> None:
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
            if self._is_forced(self.node, ahead, side):
                self._jump(row, col, side, distance)
                self._jump_diagonally(row, col, ahead, side, distance)

    def _is_forced(self, cell: int, ahead: int, side: int) -> bool:
        neighbour = cell + self.offsets[side]
        return (self.tiles[neighbour] != 0) > (self.tiles[neighbour - self.offsets[ahead]] != 0)

    def _jump(self, row: int, col: int, direction: int, distance: float) -> None:
        """Go straight, and take the goal or the first jump point, unless a wall comes first."""
        self.jumps += 1
        steps = self._steps_to_stop(row, col, direction)
        if self.tiles[row * self.stride + col + steps * self.offsets[direction]]:
            row, col = row + steps * self.down[direction], col + steps * self.right[direction]
            self._relax(row, col, direction, distance + steps * self.straight)

    def _steps_to_stop(self, row: int, col: int, direction: int) -> int:
        steps = self.bitmaps.scan(direction, row, col)
        if row == self.goal_row or col == self.goal_col:
            down, right = self.goal_row - row, self.goal_col - col
            to_goal = down * self.down[direction] + right * self.right[direction]
            if to_goal == abs(down + right) and to_goal < steps:  # the goal lies ahead
                return to_goal
        return steps

    def _jump_diagonally(self, row: int, col: int, one: int, other: int, distance: float) -> None:
        """Step between two straight directions up to a wall, and jump both ways after each step."""
        cell, first, second = row * self.stride + col, self.offsets[one], self.offsets[other]
        down, right = self.down[one] + self.down[other], self.right[one] + self.right[other]
        while (
            self.tiles[cell + first]
            and self.tiles[cell + second]
            and self.tiles[cell + first + second]
        ):
            cell, row, col = cell + first + second, row + down, col + right
            distance += self.diagonal
            self._jump(row, col, one, distance)
            self._jump(row, col, other, distance)

    def _relax(self, row: int, col: int, direction: int, distance: float) -> None:
        """Push a jump point if this is the shortest way to it so far, or follow it if a bend."""
        parent, cell = self.node, row * self.stride + col
        while not self.frontier.position[cell] or distance < self.frontier.distance[cell]:
            direction = self._way_round_bend(cell, direction)
            if direction < 0 or cell == self.goal:
                down, across = abs(self.goal_row - row), abs(self.goal_col - col)
                octile = self.diagonal * min(down, across) + self.straight * abs(down - across)
                self.frontier.push(cell, parent, distance, octile)
                return
            self.frontier.bypass(cell, parent, distance)
            steps = self._steps_to_stop(row, col, direction)
            row, col = row + steps * self.down[direction], col + steps * self.right[direction]
            parent, cell, distance = cell, row * self.stride + col, distance + steps * self.straight
            if not self.tiles[cell]:
                return

    def _way_round_bend(self, cell: int, ahead: int) -> int:
        """Give the one way on from a jump point with walls ahead and to one side, or else -1."""
        is_ahead_open = self.tiles[cell + self.offsets[ahead]] != 0
        is_right_open = self.tiles[cell + self.offsets[(ahead + 1) & 3]] != 0
        is_left_open = self.tiles[cell + self.offsets[(ahead + 3) & 3]] != 0
        if is_ahead_open | (is_right_open == is_left_open):  # | does not branch
            return -1
        return (ahead + 1 + 2 * is_left_open) & 3


def _main_direction(down: int, right: int) -> int:
    """Give the direction of the straight steps in a move, numbered clockwise from north."""
    vertical, horizontal = 2 * (down > 0), 1 + 2 * (right < 0)
    return vertical if abs(down) > abs(right) else horizontal
