"""Peeling a maze's dead ends, which leaves its *core*: the loops and the corridors between them."""

from mazekit._kernels.buffers import Bytes, Ints, dense, zeros

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil


class DeadEnds:
    """The peeled cells form trees that hang from the core, and the way through a tree is forced.

    `up[cell]` is the direction towards the core, and `depth[cell]` the steps to it. A part of the
    maze that has no loop keeps one cell as its core.
    """

    def __init__(self, tiles: bytes, offsets: Ints) -> None:
        self.offsets = offsets
        self.core, self.up = dense(len(tiles)), dense(len(tiles))
        self.depth = zeros(len(tiles))
        self._prepare(tiles, zeros(len(tiles)))

    def _prepare(self, tiles: bytes, peeled: Ints) -> None:
        with nogil:
            for cell in range(len(tiles)):
                self.core[cell] = tiles[cell] != 0
            count = 0
            for cell in range(len(tiles)):
                count = self._peel(cell, peeled, count)
            for place in range(count - 1, -1, -1):
                cell = peeled[place]
                self.depth[cell] = self.depth[cell + self.offsets[self.up[cell]]] + 1

    def _peel(self, cell: int, peeled: Ints, count: int) -> int:
        """Peel from `cell` for as long as it leads to a dead end. Children come before parents."""
        while self.core[cell]:
            ways, up = 0, 0
            for direction in range(4):
                is_open = self.core[cell + self.offsets[direction]]
                ways, up = ways + is_open, up + direction * is_open
            if ways != 1:
                break
            self.core[cell], self.up[cell], peeled[count] = 0, up, cell
            cell, count = cell + self.offsets[up], count + 1
        return count

    def climb(self, start: int, goal: int, ups: Bytes, downs: Bytes) -> tuple[int, int]:
        """Climb from both ends until they meet or reach the core, and return where they stop.

        The steps from the start fill `ups` from its front, and those to the goal fill `downs` from
        its back. Each is as long as its end is deep.
        """
        depth, other_depth = len(ups), len(downs)
        with nogil:
            while depth > other_depth:
                start, depth = self._step_up(start, ups, depth), depth - 1
            while other_depth > depth:
                goal, other_depth = self._step_down(goal, downs, other_depth), other_depth - 1
            while depth and start != goal:
                start, goal = self._step_up(start, ups, depth), self._step_down(goal, downs, depth)
                depth -= 1
        return start, goal

    def _step_up(self, cell: int, ups: Bytes, depth: int) -> int:
        ups[len(ups) - depth] = direction = self.up[cell]
        return cell + self.offsets[direction]

    def _step_down(self, cell: int, downs: Bytes, depth: int) -> int:
        direction = self.up[cell]
        downs[depth - 1] = direction ^ 2
        return cell + self.offsets[direction]
