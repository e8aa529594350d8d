"""Breadth-first search from one or more starts to every cell they reach."""

from mazekit._kernels.buffers import Bytes, Ints

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil

REWIND_AFTER = 4096


def flood(tiles: bytes, stride: int, queue: Ints, starts: int, unseen: Bytes, steps: Ints) -> None:
    """Set `steps` to each cell's distance from the first `starts` cells of `queue`, or to -1."""
    with nogil:
        for cell in range(len(tiles)):
            unseen[cell] = tiles[cell] != 0
        for cell in range(len(tiles)):
            steps[cell] = -1
        for place in range(starts):
            unseen[queue[place]] = 0
        _spread(unseen, stride, queue, starts, steps)


def _spread(unseen: Bytes, stride: int, queue: Ints, tail: int, steps: Ints) -> None:
    head, distance = 0, 0
    while head < tail:
        level_end = tail
        for place in range(head, level_end):
            cell = queue[place]
            steps[cell] = distance
            tail = _enqueue(unseen, queue, tail, cell - stride)
            tail = _enqueue(unseen, queue, tail, cell + 1)
            tail = _enqueue(unseen, queue, tail, cell + stride)
            tail = _enqueue(unseen, queue, tail, cell - 1)
        head, distance = level_end, distance + 1
        if head > REWIND_AFTER + 4 * (tail - head):  # so that the queue stays in the cache
            for place in range(tail - head):
                queue[place] = queue[head + place]
            head, tail = 0, tail - head


def _enqueue(unseen: Bytes, queue: Ints, tail: int, cell: int) -> int:
    # Always write, and keep the entry only if the cell is new: there is no branch to mispredict.
    queue[tail] = cell
    tail += unseen[cell]
    unseen[cell] = 0
    return tail
