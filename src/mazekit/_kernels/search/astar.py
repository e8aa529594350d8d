"""A* (Hart, Nilsson and Raphael, 1968) with the Manhattan heuristic, in O(cells visited) time.

A step towards the goal leaves a route's estimated length as it was, and a step away adds 2. So the
priority queue needs no heap, only two buckets: `now` for the least estimate, and `later` for the
next. An entry is a step: four times the cell that it enters, plus its direction.
"""

from mazekit._kernels.buffers import Bytes, Ints, Tiles

from ..cython import nogil

# Taking the newest entry first runs straight across open ground. After this many buckets the way is
# not straight, and oldest first is quicker, since the processor can work on several cells at once.
BUCKETS_NEWEST_FIRST = 16


class AStar:
    """Records in `came_by` the predecessors of a shortest path to `goal`, if there is one."""

    def __init__(self, came_by: Bytes, even: Ints, odd: Ints) -> None:
        self.came_by, self.even, self.odd = came_by, even, odd  # the buckets take turns in these

    def begin(self, start: int, goal: int) -> None:
        self.even[0], self.ready, self.bucket, self.goal = 4 * start, 1, 0, goal

    def advance(self, tiles: Tiles, stride: int, work: int) -> bool:
        """Empty buckets until about `work` steps are taken. Say whether the search is over."""
        came_by, even, odd, goal = self.came_by, self.even, self.odd, self.goal
        ready, bucket = self.ready, self.bucket
        with nogil:
            while ready and not came_by[goal] and work > 0:
                is_early = bucket < BUCKETS_NEWEST_FIRST
                if bucket & 1:  # swapping two memoryviews would take longer than a small bucket
                    ready = _empty_bucket(tiles, stride, goal, came_by, odd, ready, even, is_early)
                else:
                    ready = _empty_bucket(tiles, stride, goal, came_by, even, ready, odd, is_early)
                bucket, work = bucket + 1, work - ready
        self.ready, self.bucket = ready, bucket
        return not self.ready or came_by[goal] != 0


def _empty_bucket(
    tiles: Tiles,
    stride: int,
    goal: int,
    came_by: Bytes,
    now: Ints,
    tail: int,
    later: Ints,
    newest_first: bool,
) -> int:
    """Take the `tail` steps in `now` and all that join them. Count the steps put in `later`."""
    head, waiting, goal_col = 0, 0, goal % stride
    while head < tail:
        if newest_first:
            step, tail = now[tail - 1], tail - 1
        else:
            step, head = now[head], head + 1
        cell = _cell_of(step)
        if came_by[cell]:
            continue
        came_by[cell] = _direction_of(step) + 1
        if cell == goal:
            break
        east = goal_col - cell % stride
        south = goal - cell - east
        if south < 0:
            tail = _push(tiles, came_by, cell - stride, 0, now, tail)
        else:
            waiting = _push(tiles, came_by, cell - stride, 0, later, waiting)
        if east > 0:
            tail = _push(tiles, came_by, cell + 1, 1, now, tail)
        else:
            waiting = _push(tiles, came_by, cell + 1, 1, later, waiting)
        if south > 0:
            tail = _push(tiles, came_by, cell + stride, 2, now, tail)
        else:
            waiting = _push(tiles, came_by, cell + stride, 2, later, waiting)
        if east < 0:
            tail = _push(tiles, came_by, cell - 1, 3, now, tail)
        else:
            waiting = _push(tiles, came_by, cell - 1, 3, later, waiting)
    return waiting


def _push(tiles: Tiles, came_by: Bytes, cell: int, direction: int, steps: Ints, count: int) -> int:
    # Always write, and keep the step only if it enters unmarked floor: no branch can mispredict.
    is_new = (tiles[cell] != 0) > came_by[cell]
    steps[count] = 4 * cell + direction
    return count + is_new


def _cell_of(step: int) -> int:
    return step >> 2


def _direction_of(step: int) -> int:
    return step & 3
