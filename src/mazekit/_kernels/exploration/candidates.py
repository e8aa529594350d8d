"""Choosing where the lazy explorer stands next, by one scan of its frontier."""

from math import sqrt

from mazekit._kernels.buffers import Ints

# What a candidate costs for each step to go, and for each cell that it lies off the diagonal.
STEP_TO_GO = 20
OFF_DIAGONAL = 2  # on a diagonal through the other end, the most routes are equally short


class Candidates:
    """The cells from which a route better than the known one could go on, seen from one end.

    `known` holds distances from this end over cells seen to be open. `optimistic` holds distances
    to `other_end` if every unseen cell is open too.
    """

    def __init__(
        self, unseen: bytearray, offsets: Ints, known: Ints, optimistic: Ints, other_end: int
    ) -> None:
        self.unseen = unseen
        self.offsets = offsets
        self.known = known
        self.optimistic = optimistic
        self.other_end = other_end
        self.best = -1

    def evaluate(
        self, frontier: Ints, to_beat: int, position: int, step_made: int, jump: int
    ) -> float:
        """Set `best` to the cheapest candidate, and estimate the work of ruling them all out."""
        work, least = 0.0, 0
        for index in range(len(frontier)):
            cell = frontier[index]
            saving = to_beat - self.known[cell] - self.optimistic[cell]
            if saving > 0 and self._enters_unseen(cell):
                cost = self._cost(cell, position, step_made, jump)
                if work == 0 or cost <= least:
                    self.best, least = cell, cost
                work += sqrt(saving)
        return work

    def _enters_unseen(self, cell: int) -> bool:
        """Say whether a shortest optimistic route from `cell` begins with an unseen cell."""
        for direction in range(4):
            neighbour = cell + self.offsets[direction]
            if self.unseen[neighbour] and self.optimistic[neighbour] < self.optimistic[cell]:
                return True
        return False

    def _cost(self, cell: int, position: int, step_made: int, jump: int) -> int:
        stride, apart = self.offsets[2], abs(cell - position)
        down = abs(cell // stride - self.other_end // stride)
        across = abs(cell % stride - self.other_end % stride)
        cost = STEP_TO_GO * self.optimistic[cell] + step_made * self.known[cell]
        return cost + OFF_DIAGONAL * abs(down - across) + jump * (apart != 1 and apart != stride)
