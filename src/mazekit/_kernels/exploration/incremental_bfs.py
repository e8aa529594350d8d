"""Incremental breadth-first search: distances that are repaired as cells open and close.

As in Ramalingam and Reps (1996), a repair takes time in proportion to the distances that change.
"""

from mazekit._kernels.buffers import FAR, Ints, zeros


class IncrementalBfs:
    """Keeps `steps`, each cell's distance from `source` over the cells that `is_open` marks."""

    def __init__(self, is_open: bytearray, offsets: Ints, source: int) -> None:
        self.is_open = is_open
        self.offsets = offsets
        self.source = source
        self.steps = zeros(len(is_open))
        self.seeds = zeros(len(is_open))
        self.queue = zeros(len(is_open))
        self.search_afresh()

    def search_afresh(self) -> None:
        """Work out every distance, however many cells have changed without a repair."""
        for cell in range(len(self.steps)):
            self.steps[cell] = FAR
        self.seeds[0], self.steps[self.source] = self.source, 0
        self._propagate(1)

    def opened(self, cell: int) -> None:
        """Repair the distances after `cell` has been marked open."""
        if self._update(cell):
            self.seeds[0] = cell
            self._propagate(1)

    def closed(self, cell: int) -> int:
        """Repair the distances after `cell` has been marked closed, and count those that changed.

        The source must stay open.
        """
        if self.steps[cell] == FAR:
            return 0
        # On a grid an orphan's distance grows by at least 2, and by exactly 2 if a neighbour kept
        # its own. So those orphans are still in order of distance, and no heap is needed.
        seeds, changed = 0, self._find_orphans(cell)
        for index in range(1, changed):
            self.seeds[seeds] = self.seeds[index]
            seeds += self._update(self.seeds[index])
        self._propagate(seeds)
        return changed

    def _find_orphans(self, wall: int) -> int:
        """List in `seeds` the wall, then its orphans: cells whose shortest paths all used it."""
        self.seeds[0], self.queue[0] = wall, self.steps[wall]  # the queue keeps the old distances
        self.steps[wall] = FAR
        head, tail = 0, 1
        while head < tail:
            for direction in range(4):
                cell, steps = self.seeds[head] + self.offsets[direction], self.queue[head] + 1
                if self.steps[cell] == steps and self._least_neighbour(cell) > steps:
                    self.seeds[tail], self.queue[tail] = cell, steps
                    self.steps[cell] = FAR
                    tail += 1
            head += 1
        return tail

    def _update(self, cell: int) -> bool:
        """Set a cell's distance from those of its neighbours, and say whether it is in reach."""
        self.steps[cell] = min(FAR, self._least_neighbour(cell) + 1)
        return self.steps[cell] < FAR

    def _least_neighbour(self, cell: int) -> int:
        nearest = FAR
        for direction in range(4):
            nearest = min(nearest, self.steps[cell + self.offsets[direction]])
        return nearest

    def _propagate(self, seeds: int) -> None:
        """Search breadth-first, merging the sorted `seeds` with the queue in order of distance."""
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
