"""Choosing where the lazy explorer stands next, by one scan of its frontier."""

from math import sqrt

from mazekit._kernels.buffers import FAR, Ints

STEP_TO_GO = 20  # what a candidate's score gains for each step still to go
WALLED_IN = 6  # within this many cells of the border, a candidate has fewer ways onward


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

    def set_weights(
        self, step_made: int, jump: int, off_diagonal: int, manhattan: int, border: int, fork: int
    ) -> None:
        """Take the fields of `lazy.Weights`."""
        self.step_made, self.jump, self.off_diagonal = step_made, jump, off_diagonal
        self.manhattan, self.border, self.fork = manhattan, border, fork

    def evaluate(self, frontier: Ints, to_beat: int, position: int, is_exact: bool) -> float:
        """Set `best` to the candidate of least score, and estimate the work of ruling all out.

        That work is 0 if there is none. Unless `is_exact`, `optimistic` holds only lower bounds,
        which cannot tell whether a cell's shortest way on enters an unseen cell.
        """
        work, least = 0.0, 0
        for index in range(len(frontier)):
            cell = frontier[index]
            to_go = self._least_unseen_neighbour(cell) + 1
            saving = to_beat - self.known[cell] - to_go
            if saving > 0 and (to_go == self.optimistic[cell] or not is_exact):
                score = self._score(cell, to_go, position)
                if work == 0 or score <= least:
                    self.best, least = cell, score
                work += sqrt(saving)
        return work

    def _least_unseen_neighbour(self, cell: int) -> int:
        least = FAR
        for direction in range(4):
            neighbour = cell + self.offsets[direction]
            if self.unseen[neighbour]:
                least = min(least, self.optimistic[neighbour])
        return least

    def _score(self, cell: int, to_go: int, position: int) -> int:
        stride, apart = self.offsets[2], abs(cell - position)
        down = abs(cell // stride - self.other_end // stride)
        across = abs(cell % stride - self.other_end % stride)
        score = STEP_TO_GO * to_go + self.step_made * self.known[cell]
        score += self.off_diagonal * abs(down - across) + self.manhattan * (down + across)
        score += self.border * self._nearness_to_border(cell) + self.fork * self._ways_on(
            cell, to_go
        )
        return score + self.jump * (apart != 1 and apart != stride)

    def _nearness_to_border(self, cell: int) -> int:
        stride = self.offsets[2]
        row, col, last_row = cell // stride, cell % stride, len(self.unseen) // stride - 1
        inside = min(row, col, last_row - row, stride - 1 - col) - 1  # the ring is no part of it
        return max(WALLED_IN - inside, 0)

    def _ways_on(self, cell: int, to_go: int) -> int:
        """Count the unseen neighbours through which an optimistic route is shortest."""
        ways = 0
        for direction in range(4):
            neighbour = cell + self.offsets[direction]
            ways += self.unseen[neighbour] & (self.optimistic[neighbour] < to_go)
        return ways


def drop_enclosed(frontier: Ints, unseen: bytearray, offsets: Ints) -> int:
    """Move to the front, in order, the cells that have an unseen neighbour, and count them."""
    kept = 0
    for index in range(len(frontier)):
        cell = frontier[kept] = frontier[index]
        north_or_east = unseen[cell + offsets[0]] | unseen[cell + offsets[1]]
        kept += north_or_east | unseen[cell + offsets[2]] | unseen[cell + offsets[3]]
    return kept
