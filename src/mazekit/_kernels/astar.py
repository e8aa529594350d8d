"""A shortest route by A*, with no heap.

A step towards the goal leaves a route's estimated length as it was, and a step away adds 2. So the
waiting cells have only two ranks: `now` holds the current one, and `later` the next.
"""

from mazekit._kernels.buffers import Bytes, Ints

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil

PUT_OFF = 8  # added to a cell's trail mark while a shorter way to it may still turn up
# Newest first runs straight across open ground. But after this many ranks the way is plainly not
# straight, and oldest first is quicker, since the processor can work on several cells at once.
RANKS_NEWEST_FIRST = 16


class AStar:
    """One search, with the Manhattan distance as its estimate."""

    def __init__(
        self, tiles: bytes, stride: int, goal: int, came_by: Bytes, now: Ints, later: Ints
    ) -> None:
        self.tiles = tiles
        self.stride = stride
        self.goal = goal
        self.came_by = came_by
        self.now = now
        self.later = later

    def search(self, start: int) -> None:
        """Leave a trail in `came_by` from `start` to the goal, if there is a route."""
        with nogil:
            self.came_by[start] = 1
            self.now[0] = start
            ready, rank = 1, 0
            while ready and not self.came_by[self.goal]:  # the last step is always towards it
                ready = self._take_up(self._finish_rank(ready, rank < RANKS_NEWEST_FIRST))
                rank += 1

    def _finish_rank(self, tail: int, newest_first: bool) -> int:
        """Go on from every cell of this rank, or until the goal. Count the cells put off."""
        tiles, came_by, now, later = self.tiles, self.came_by, self.now, self.later
        stride, goal, head, waiting = self.stride, self.goal, 0, 0
        goal_col = goal % stride
        while head < tail and not came_by[goal]:
            if newest_first:
                tail -= 1
                cell = now[tail]
            else:
                cell = now[head]
                head += 1
            east = goal_col - cell % stride
            south = goal - cell - east
            if south < 0:
                tail = _offer(tiles, came_by, cell - stride, 1, now, tail)
            else:
                waiting = _offer(tiles, came_by, cell - stride, 1 + PUT_OFF, later, waiting)
            if east > 0:
                tail = _offer(tiles, came_by, cell + 1, 2, now, tail)
            else:
                waiting = _offer(tiles, came_by, cell + 1, 2 + PUT_OFF, later, waiting)
            if south > 0:
                tail = _offer(tiles, came_by, cell + stride, 3, now, tail)
            else:
                waiting = _offer(tiles, came_by, cell + stride, 3 + PUT_OFF, later, waiting)
            if east < 0:
                tail = _offer(tiles, came_by, cell - 1, 4, now, tail)
            else:
                waiting = _offer(tiles, came_by, cell - 1, 4 + PUT_OFF, later, waiting)
        return waiting

    def _take_up(self, waiting: int) -> int:
        """Move the cells that are still put off to `now`, and count them."""
        ready = 0
        for place in range(waiting):
            cell = self.later[place]
            self.now[ready] = cell
            ready += self.came_by[cell] > PUT_OFF
            self.came_by[cell] &= PUT_OFF - 1
        return ready


def _offer(tiles: bytes, came_by: Bytes, cell: int, mark: int, cells: Ints, count: int) -> int:
    """Add an open cell to `cells` if `mark` is a better way to it, without a branch."""
    old = came_by[cell]
    is_better = (tiles[cell] != 0) & ((old == 0) | ((old > PUT_OFF) & (mark < PUT_OFF)))
    came_by[cell] = old + is_better * (mark - old)
    cells[count] = cell
    return count + is_better
