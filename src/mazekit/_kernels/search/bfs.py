"""Breadth-first search for a shortest path (Moore, 1959), in O(cells visited) time."""

from mazekit._kernels.buffers import Bytes, Ints

from ..cython import nogil


def breadth_first(
    tiles: bytes, offsets: Ints, start: int, is_goal: Bytes, came_by: Bytes, queue: Ints
) -> int:
    """Record predecessors in `came_by` as far as the nearest goal. Give that goal, or else 0.

    The queue hands cells out in order of distance, so the first way to a cell is a shortest one.
    Marking a cell as it joins the queue prevents both cycles and repeats.
    """
    with nogil:
        came_by[start] = 1
        queue[0] = start
        head, tail = 0, 1
        while head < tail and not is_goal[queue[head]]:
            cell = queue[head]
            head += 1
            for direction in range(4):
                neighbour = cell + offsets[direction]
                if tiles[neighbour] and not came_by[neighbour]:
                    came_by[neighbour] = direction + 1
                    queue[tail] = neighbour
                    tail += 1
    return queue[head] if head < tail else 0
