"""The heuristic of A* for diagonals and costs: octile distance, or Manhattan with 4 directions."""

from mazekit._kernels.buffers import Ints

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
