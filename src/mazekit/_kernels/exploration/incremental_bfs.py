"""Distances that stay right as cells open and close, at a cost that follows what changes."""

from mazekit._kernels.buffers import FAR, Ints, ints, zeros


class IncrementalBfs:
    """Keeps `steps`, each cell's distance from `source` over the cells that `is_open` marks."""

    def __init__(self, is_open: bytearray, offsets: Ints, source: int) -> None:
        self.is_open = is_open
        self.offsets = offsets
        self.steps = ints([FAR] * len(is_open))
        self.seeds = zeros(len(is_open))
        self.queue = zeros(len(is_open))
        self._begin(source)

    def _begin(self, source: int) -> None:
        self.steps[source] = 0
        self.seeds[0] = source
        self._spread(1)

    def opened(self, cell: int) -> None:
        """Take in that `cell` has been marked open."""
        if self._relink(cell):
            self.seeds[0] = cell
            self._spread(1)

    def closed(self, cell: int) -> None:
        """Take in that `cell`, which is not the source, has been marked closed."""
        if self.steps[cell] == FAR:
            return
        # On a grid an orphan's distance grows by at least 2, and by just 2 if it can link up at
        # once. So those that can are still in order of distance, and need no heap.
        seeds = 0
        for place in range(1, self._find_orphans(cell)):
            self.seeds[seeds] = self.seeds[place]
            seeds += self._relink(self.seeds[place])
        self._spread(seeds)

    def _find_orphans(self, wall: int) -> int:
        """List in `seeds` the wall, then each cell whose every shortest way led through it."""
        self.seeds[0], self.queue[0] = wall, self.steps[wall]  # the queue keeps the old distances
        self.steps[wall] = FAR
        head, tail = 0, 1
        while head < tail:
            for direction in range(4):
                cell, steps = self.seeds[head] + self.offsets[direction], self.queue[head] + 1
                if self.steps[cell] == steps and self._nearest_beside(cell) > steps:
                    self.seeds[tail], self.queue[tail] = cell, steps
                    self.steps[cell] = FAR
                    tail += 1
            head += 1
        return tail

    def _relink(self, cell: int) -> bool:
        """Give a cell the distance that its neighbours offer, and say whether they offer any."""
        self.steps[cell] = min(FAR, self._nearest_beside(cell) + 1)
        return self.steps[cell] < FAR

    def _nearest_beside(self, cell: int) -> int:
        nearest = FAR
        for direction in range(4):
            nearest = min(nearest, self.steps[cell + self.offsets[direction]])
        return nearest

    def _spread(self, seeds: int) -> None:
        """Search breadth-first from the `seeds`, which are in order and join in their turn."""
        used = head = tail = 0
        while used < seeds or head < tail:
            if head == tail or (
                used < seeds and self.steps[self.seeds[used]] <= self.steps[self.queue[head]]
            ):
                cell, used = self.seeds[used], used + 1
            else:
                cell, head = self.queue[head], head + 1
            for direction in range(4):
                neighbour = cell + self.offsets[direction]
                if self.is_open[neighbour] and self.steps[neighbour] > self.steps[cell] + 1:
                    self.steps[neighbour] = self.steps[cell] + 1
                    self.queue[tail] = neighbour
                    tail += 1
