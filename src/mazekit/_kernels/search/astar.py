"""A shortest route by A*, with no heap.

A step towards the goal leaves a route's estimated length as it was, and a step away adds 2. So the
waiting steps have only two ranks: `now` holds the current one, and `later` the next. A step is
stored as four times the cell that it enters, plus its direction.
"""

from mazekit._kernels.buffers import Bytes, Ints, Tiles

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil

# Newest first runs straight across open ground. But after this many ranks the way is plainly not
# straight, and oldest first is quicker, since the processor can work on several cells at once.
RANKS_NEWEST_FIRST = 16


def astar(
    tiles: Tiles, stride: int, start: int, goal: int, came_by: Bytes, now: Ints, later: Ints
) -> None:
    """Leave a trail in `came_by` from `start` to `goal`, if there is a route."""
    with nogil:
        now[0], ready, rank = 4 * start, 1, 0
        while ready and not came_by[goal]:
            newest_first = rank < RANKS_NEWEST_FIRST
            ready = _finish_rank(tiles, stride, goal, came_by, now, ready, later, newest_first)
            now, later, rank = later, now, rank + 1


def _finish_rank(
    tiles: Tiles,
    stride: int,
    goal: int,
    came_by: Bytes,
    now: Ints,
    tail: int,
    later: Ints,
    newest_first: bool,
) -> int:
    """Take every step of this rank, or until the goal. Count the steps left for later."""
    head, waiting, goal_col = 0, 0, goal % stride
    while head < tail:
        if newest_first:
            step, tail = now[tail - 1], tail - 1
        else:
            step, head = now[head], head + 1
        cell = step >> 2
        if came_by[cell]:
            continue
        came_by[cell] = (step & 3) + 1
        if cell == goal:
            break
        east = goal_col - cell % stride
        south = goal - cell - east
        if south < 0:
            tail = _offer(tiles, came_by, cell - stride, 0, now, tail)
        else:
            waiting = _offer(tiles, came_by, cell - stride, 0, later, waiting)
        if east > 0:
            tail = _offer(tiles, came_by, cell + 1, 1, now, tail)
        else:
            waiting = _offer(tiles, came_by, cell + 1, 1, later, waiting)
        if south > 0:
            tail = _offer(tiles, came_by, cell + stride, 2, now, tail)
        else:
            waiting = _offer(tiles, came_by, cell + stride, 2, later, waiting)
        if east < 0:
            tail = _offer(tiles, came_by, cell - 1, 3, now, tail)
        else:
            waiting = _offer(tiles, came_by, cell - 1, 3, later, waiting)
    return waiting


def _offer(tiles: Tiles, came_by: Bytes, cell: int, direction: int, steps: Ints, count: int) -> int:
    # Always write, and keep the step only if it enters unmarked floor: no branch can mispredict.
    is_new = (tiles[cell] != 0) > came_by[cell]
    steps[count] = 4 * cell + direction
    return count + is_new
