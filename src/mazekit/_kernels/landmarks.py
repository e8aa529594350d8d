"""A* over a maze's core, with an estimate from landmarks.

If a cell is 90 steps from a landmark and the goal is 20, they are at least 70 steps apart. On a
grid that bound changes by exactly 1 with each step, as the Manhattan distance does, so here too the
waiting steps have only two ranks. `astar.py` explains the rest.
"""

from mazekit._kernels.buffers import Bytes, Ints, zeros

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil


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
            now[0], ready = 4 * start, 1
            while not came_by[goal]:
                ready = self._finish_rank(goal, came_by, now, ready, later)
                now, later = later, now

    def _finish_rank(self, goal: int, came_by: Bytes, now: Ints, ready: int, later: Ints) -> int:
        waiting = 0
        while ready and not came_by[goal]:
            ready -= 1
            cell = now[ready] >> 2
            if came_by[cell]:
                continue
            came_by[cell], left = (now[ready] & 3) + 1, self._bound(cell, goal)
            for direction in range(4):
                neighbour = cell + self.offsets[direction]
                if self.core[neighbour] > came_by[neighbour]:
                    is_nearer = self._bound(neighbour, goal) < left
                    now[ready] = later[waiting] = 4 * neighbour + direction
                    ready, waiting = ready + is_nearer, waiting + (not is_nearer)
        return waiting

    def _bound(self, cell: int, goal: int) -> int:
        bound = 0
        for number in range(self.count):
            apart = self.steps[cell * self.count + number] - self.steps[goal * self.count + number]
            bound = max(bound, abs(apart))
        return bound
