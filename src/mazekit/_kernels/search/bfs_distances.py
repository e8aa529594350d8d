"""Breadth-first search from one or more starts to every cell they reach."""

from mazekit._kernels.buffers import Bytes, Ints, dense, sparse_zeros

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil

REWIND_AFTER = 4096


def bfs_distances(tiles: bytes, stride: int, starts: Ints, steps: Ints) -> None:
    """Set `steps` to each cell's distance from the nearest of distinct `starts`, or to -1."""
    unseen, queue, levels = dense(len(tiles)), sparse_zeros(len(tiles)), sparse_zeros(len(tiles))
    with nogil:
        for cell in range(len(tiles)):
            unseen[cell] = tiles[cell] != 0
        for cell in range(len(tiles)):
            steps[cell] = -1
        for place in range(len(starts)):
            queue[place], unseen[starts[place]] = starts[place], 0
        _spread(unseen, stride, queue, len(starts), levels, steps)


def _spread(unseen: Bytes, stride: int, queue: Ints, tail: int, levels: Ints, steps: Ints) -> None:
    head, distance = 0, 0
    while head < tail:
        level_end = tail
        for place in range(head, level_end):
            cell, levels[place] = queue[place], distance
            tail = _enqueue(unseen, queue, tail, cell - stride)
            tail = _enqueue(unseen, queue, tail, cell + 1)
            tail = _enqueue(unseen, queue, tail, cell + stride)
            tail = _enqueue(unseen, queue, tail, cell - 1)
        head, distance = level_end, distance + 1
        if head == tail or head > REWIND_AFTER + 4 * (tail - head):
            _rewind(queue, head, tail, levels, steps)
            head, tail = 0, tail - head


def _rewind(queue: Ints, head: int, tail: int, levels: Ints, steps: Ints) -> None:
    # In a large maze each of these writes misses the cache. Made together, their waits overlap.
    for place in range(head):
        steps[queue[place]] = levels[place]
    for place in range(tail - head):  # and so the queue itself stays in the cache
        queue[place] = queue[head + place]


def _enqueue(unseen: Bytes, queue: Ints, tail: int, cell: int) -> int:
    # Always write, and keep the entry only if the cell is new: there is no branch to mispredict.
    queue[tail] = cell
    tail += unseen[cell]
    unseen[cell] = 0
    return tail
