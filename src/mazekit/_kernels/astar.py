"""A shortest route by A*, with the Manhattan distance as its estimate.

A step towards the goal leaves a route's estimated length as it was, and a step away adds 2. So the
open cells have only two priorities, and two stacks do the work of a heap.
"""

from mazekit._kernels.buffers import Ints

PUT_OFF = 8  # added to a cell's trail mark while a shorter way to it may still turn up


def astar(
    tiles: bytes, offsets: Ints, start: int, goal: int, came_by: bytearray, now: Ints, later: Ints
) -> None:
    """Leave a trail in `came_by` from `start` to `goal`, if there is a route."""
    stride = offsets[2]
    came_by[start] = 1
    now[0] = start
    ready, waiting = 1, 0
    while ready and not came_by[goal]:  # the last step is always towards the goal
        ready -= 1
        cell = now[ready]
        towards = _ways_towards(cell, goal, stride)
        for direction in range(4):
            neighbour = cell + offsets[direction]
            if not tiles[neighbour] or 0 < came_by[neighbour] < PUT_OFF:
                continue
            if towards >> direction & 1:
                came_by[neighbour] = direction + 1
                now[ready] = neighbour
                ready += 1
            elif not came_by[neighbour]:
                came_by[neighbour] = direction + 1 + PUT_OFF
                later[waiting] = neighbour
                waiting += 1
        if not ready:
            ready, waiting = _take_up(later, waiting, came_by, now), 0


def _ways_towards(cell: int, goal: int, stride: int) -> int:
    """Return a bit for each direction that leads nearer to the goal."""
    south, east = goal // stride - cell // stride, goal % stride - cell % stride
    return (south < 0) | (east > 0) << 1 | (south > 0) << 2 | (east < 0) << 3


def _take_up(later: Ints, waiting: int, came_by: bytearray, now: Ints) -> int:
    """Move the cells that are still put off to the `now` stack, and count them."""
    ready = 0
    for place in range(waiting):
        cell = later[place]
        if came_by[cell] > PUT_OFF:
            came_by[cell] -= PUT_OFF
            now[ready] = cell
            ready += 1
    return ready
