"""Breadth-first search from one or more starts to every cell they reach."""

from mazekit._kernels.buffers import Ints


def flood(unseen: bytearray, stride: int, queue: Ints, starts: int, steps: Ints) -> None:
    """Set `steps` to each cell's distance from the first `starts` cells of `queue`, or to -1.

    `unseen` is 1 on floor and 0 on walls and starts, and is used up.
    """
    for cell in range(len(steps)):
        steps[cell] = -1
    head, tail, distance = 0, starts, 0
    while head < tail:
        level_end = tail
        while head < level_end:
            cell = queue[head]
            head += 1
            steps[cell] = distance
            tail = _enqueue(unseen, queue, tail, cell - stride)
            tail = _enqueue(unseen, queue, tail, cell + 1)
            tail = _enqueue(unseen, queue, tail, cell + stride)
            tail = _enqueue(unseen, queue, tail, cell - 1)
        distance += 1


def _enqueue(unseen: bytearray, queue: Ints, tail: int, cell: int) -> int:
    # Always write, and keep the entry only if the cell is new: there is no branch to mispredict.
    queue[tail] = cell
    tail += unseen[cell]
    unseen[cell] = 0
    return tail
