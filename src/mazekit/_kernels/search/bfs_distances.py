"""Multi-source breadth-first search, a level at a time, in O(cells) time."""

from mazekit._kernels.buffers import Bytes, Ints, dense, sparse_zeros

from ..cython import nogil

FLUSH_AFTER = 4096  # finished entries of the queue


class LevelSearch:
    """Sets `steps` to each cell's distance from the nearest start, or to -1.

    First `reset` all the cells, then `start`, and then `advance` until the search is over.
    """

    def __init__(self, tiles: bytes, stride: int, steps: Ints) -> None:
        size = len(tiles)
        self.unseen, self.queue, self.levels = dense(size), sparse_zeros(size), sparse_zeros(size)
        self.tiles, self.stride, self.steps = tiles, stride, steps
        self.waiting, self.distance = 0, 0

    def reset(self, first: int, stop: int) -> None:
        tiles, unseen, steps = self.tiles, self.unseen, self.steps
        with nogil:
            for cell in range(first, stop):
                unseen[cell] = tiles[cell] != 0
            for cell in range(first, stop):
                steps[cell] = -1

    def start(self, starts: Ints) -> None:
        for index in range(len(starts)):
            self.waiting = _enqueue(self.unseen, self.queue, self.waiting, starts[index])

    def advance(self, budget: int) -> bool:
        """Finish at least `budget` cells, or all that are left, and say whether none is."""
        with nogil:
            while self.waiting and budget > 0:
                budget -= self._search(self.unseen, self.stride, self.queue, self.levels)
        return not self.waiting

    def _search(self, unseen: Bytes, stride: int, queue: Ints, levels: Ints) -> int:
        """Search until the queue is due to be flushed, and count the cells finished."""
        head, tail, distance = 0, self.waiting, self.distance
        while head < tail and head <= FLUSH_AFTER + 4 * (tail - head):
            level_end = tail
            for index in range(head, level_end):
                cell, levels[index] = queue[index], distance
                tail = _enqueue(unseen, queue, tail, cell - stride)
                tail = _enqueue(unseen, queue, tail, cell + 1)
                tail = _enqueue(unseen, queue, tail, cell + stride)
                tail = _enqueue(unseen, queue, tail, cell - 1)
            head, distance = level_end, distance + 1
        _flush(queue, head, tail, levels, self.steps)
        self.waiting, self.distance = tail - head, distance
        return head


def _flush(queue: Ints, head: int, tail: int, levels: Ints, steps: Ints) -> None:
    """Store the finished cells' distances, and move the waiting ones to the front of the queue."""
    # In a large maze each of these writes misses the cache. Made together, their waits overlap.
    for index in range(head):
        steps[queue[index]] = levels[index]
    for index in range(tail - head):  # this keeps the queue short enough to stay in the cache
        queue[index] = queue[head + index]


def _enqueue(unseen: Bytes, queue: Ints, tail: int, cell: int) -> int:
    # Always write, and keep the entry only if the cell is new: there is no branch to mispredict.
    queue[tail] = cell
    tail += unseen[cell]
    unseen[cell] = 0
    return tail


def drop_ring(values: Ints, rows: int, cols: int) -> None:
    """Pack `values`, which are laid out like the tiles, into their first `rows * cols`."""
    with nogil:
        for row in range(rows):
            source, target = (row + 1) * (cols + 2) + 1, row * cols
            for col in range(cols):
                values[target + col] = values[source + col]
