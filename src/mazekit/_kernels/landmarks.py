"""A* over a maze's core, with an estimate from landmarks.

If a cell is 90 steps from a landmark and the goal is 20, they are at least 70 steps apart. On a
grid that bound changes by exactly 1 with each step, as the Manhattan distance does, so here too the
waiting cells have only two ranks. `astar.py` explains the rest.
"""

from mazekit._kernels.buffers import Bytes, Ints, zeros

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil

PUT_OFF = 8


class Landmarks:
    """Each core cell's distance from `count` landmarks. It is only read once they are all added."""

    def __init__(self, core: Bytes, offsets: Ints, count: int) -> None:
        self.core = core
        self.offsets = offsets
        self.count = count
        self.steps = zeros(count * len(core))  # a cell's distances lie together, in one cache line

    def add(self, number: int, steps: Ints, nearest: Ints) -> None:
        """Enter a landmark's distances, and update each cell's distance from the `nearest` one."""
        with nogil:
            for cell in range(len(self.core)):
                self.steps[cell * self.count + number] = steps[cell]
                nearest[cell] = min(nearest[cell], steps[cell]) if number else steps[cell]

    def search(self, start: int, goal: int, came_by: Bytes, now: Ints, later: Ints) -> None:
        """Leave a trail in `came_by` between two cells of one part of the core."""
        with nogil:
            came_by[start], now[0], ready = 1, start, 1
            while not 0 < came_by[goal] < PUT_OFF:
                waiting = self._finish_rank(goal, came_by, now, ready, later)
                ready = 0
                for place in range(waiting):
                    now[ready] = later[place]
                    ready += came_by[later[place]] > PUT_OFF
                    came_by[later[place]] &= PUT_OFF - 1

    def _finish_rank(self, goal: int, came_by: Bytes, now: Ints, ready: int, later: Ints) -> int:
        waiting = 0
        while ready and not 0 < came_by[goal] < PUT_OFF:
            ready -= 1
            cell = now[ready]
            left = self._bound(cell, goal)
            for direction in range(4):
                neighbour = cell + self.offsets[direction]
                if not self.core[neighbour] or 0 < came_by[neighbour] < PUT_OFF:
                    continue
                if self._bound(neighbour, goal) < left:
                    came_by[neighbour], now[ready] = direction + 1, neighbour
                    ready += 1
                elif not came_by[neighbour]:
                    came_by[neighbour], later[waiting] = direction + 1 + PUT_OFF, neighbour
                    waiting += 1
        return waiting

    def _bound(self, cell: int, goal: int) -> int:
        bound = 0
        for number in range(self.count):
            apart = self.steps[cell * self.count + number] - self.steps[goal * self.count + number]
            bound = max(bound, abs(apart))
        return bound
