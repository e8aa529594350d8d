"""Breadth-first search for a shortest path (Moore, 1959), in O(cells visited) time."""

from mazekit._kernels.buffers import Bytes, Ints, Tiles

from ..cython import nogil


class BreadthFirst:
    """Records predecessors in `came_by` as far as the nearest goal, which is then `found`.

    The queue hands cells out in order of distance, so the first way to a cell is a shortest one.
    Marking a cell as it joins the queue prevents both cycles and repeats.
    """

    def __init__(self, start: int, came_by: Bytes, queue: Ints) -> None:
        self.came_by, self.queue = came_by, queue
        self.head, self.tail, self.found = 0, 1, 0
        came_by[start], queue[0] = 1, start

    def advance(self, tiles: Tiles, offsets: Ints, is_goal: Tiles, work: int) -> bool:
        """Take up to `work` cells from the queue, and say whether the search is over."""
        came_by, queue, head, tail = self.came_by, self.queue, self.head, self.tail
        with nogil:
            while head < tail and head - self.head < work and not is_goal[queue[head]]:
                cell = queue[head]
                head += 1
                for direction in range(len(offsets)):
                    neighbour = cell + offsets[direction]
                    if tiles[neighbour] and not came_by[neighbour]:
                        came_by[neighbour] = direction + 1
                        queue[tail] = neighbour
                        tail += 1
        self.head, self.tail = head, tail
        if head < tail and is_goal[queue[head]]:
            self.found = queue[head]
        return head == tail or self.found != 0
