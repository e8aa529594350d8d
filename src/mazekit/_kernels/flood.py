"""Breadth-first search from one or more starts to every cell they reach."""

from mazekit._kernels.buffers import Bytes, Ints

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil

REWIND_AFTER = 4096


def flood(
    tiles: Bytes | bytes, stride: int, queue: Ints, starts: int, unseen: Bytes, steps: Ints
) -> None:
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
    # One loop serves all levels. In corridors they are a few cells each, and a loop for each would
    # spend its time mispredicting its own end.
    head, level_end, distance = 0, tail, 0
    while head < tail:
        cell = queue[head]
        steps[cell] = distance
        tail = _enqueue(unseen, queue, tail, cell - stride)
        tail = _enqueue(unseen, queue, tail, cell + 1)
        tail = _enqueue(unseen, queue, tail, cell + stride)
        tail = _enqueue(unseen, queue, tail, cell - 1)
        head += 1
        level_is_over = head == level_end
        distance += level_is_over
        level_end += level_is_over * (tail - level_end)
        if head > REWIND_AFTER + 4 * (tail - head):  # so that the queue stays in the cache
            for place in range(tail - head):
                queue[place] = queue[head + place]
            head, level_end, tail = 0, level_end - head, tail - head


def _enqueue(unseen: Bytes, queue: Ints, tail: int, cell: int) -> int:
    # Always write, and keep the entry only if the cell is new: there is no branch to mispredict.
    queue[tail] = cell
    tail += unseen[cell]
    unseen[cell] = 0
    return tail
