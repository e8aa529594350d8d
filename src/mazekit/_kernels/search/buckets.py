"""Dijkstra's algorithm on a bucket queue (Dial, 1969; for real weights, Dinitz, 1978).

Each bucket holds the cells whose distances lie in one interval of the same `width`. A step at least
that long leads into a later bucket, so a bucket's cells can be expanded in any order, in O(1) time
each. A cell that fits none of the next `BUCKETS` buckets waits in a binary heap instead. So a few
very short or very long steps slow only themselves, and the worst case is O(cells log cells).

A cell whose distance falls after it was expanded is expanded again. That makes the result exact
whatever the width. It happens at most once to a cell, since the heap gives out cells in order.
"""

from math import inf, nextafter

from mazekit._kernels.buffers import Bytes, Floats, Ints, sparse, sparse_zeros, zeros

from ..cython import compiled, nogil

if not compiled:
    from mazekit._kernels.bits import count_trailing_zeros

BUCKETS = 64
BLOCKED = -inf  # the distance of a wall, which no step improves on
SOURCE = 9  # in `toward`, where 1 to 8 are directions
WAITING = 16  # added to `toward[cell]` until the cell is expanded


class Heap:
    """A binary heap of cells by key, which may hold a cell more than once."""

    def __init__(self) -> None:
        self.cells, self.keys, self.size = zeros(0), sparse(0).cast("d"), 0

    def reserve(self, more: int) -> None:
        """Make room for `more` pushes."""
        if self.size + more > len(self.cells):
            capacity = 2 * (self.size + more)
            cells, keys = sparse_zeros(capacity), sparse(8 * capacity).cast("d")
            for index in range(self.size):
                cells[index], keys[index] = self.cells[index], self.keys[index]
            self.cells, self.keys = cells, keys

    def push(self, cell: int, key: float) -> None:
        self.size += 1
        self._sift_up(self.size - 1, cell, key)

    def pop(self) -> int:
        least, hole = self.cells[0], 0
        self.size -= 1
        while 2 * hole + 1 < self.size:
            child = 2 * hole + 1
            child += self.keys[child + 1] < self.keys[child]
            self.cells[hole], self.keys[hole], hole = self.cells[child], self.keys[child], child
        self._sift_up(hole, self.cells[self.size], self.keys[self.size])
        return least

    def _sift_up(self, hole: int, cell: int, key: float) -> None:
        while hole and key < self.keys[(hole - 1) >> 1]:
            parent = (hole - 1) >> 1
            self.cells[hole], self.keys[hole], hole = self.cells[parent], self.keys[parent], parent
        self.cells[hole], self.keys[hole] = cell, key


class BucketSearch:
    """Finds each cell's `distance`, up to `limit`, from the nearest source.

    `toward` must be clear. It stays 0 for a cell out of reach, and is otherwise `SOURCE`, or 1 more
    than the direction of the first step back to a source. The buckets share the memory of `slots`.

    Until it is reached, floor has a distance just `beyond` the limit, so one comparison decides a
    step. If `reached` is empty, `reset` all the cells first. Otherwise the search resets only those
    that it meets, and lists in `reached` the `count` that it reaches.
    """

    def __init__(self, toward: Bytes, distance: Floats, slots: Ints, reached: Ints) -> None:
        self.toward, self.distance, self.slots, self.reached = toward, distance, slots, reached
        self.capacity, self.sizes, self.heap = len(slots) // BUCKETS, zeros(BUCKETS), Heap()
        self.count = self.in_buckets = self.current = 0

    def set_steps(
        self, tiles: bytes, offsets: Ints, diagonal_cost: float, cuts_corners: bool
    ) -> None:
        self.tiles, self.offsets, self.has_diagonals = tiles, offsets, len(offsets) == 8
        self.stride = offsets[2]
        self.diagonal_cost, self.cuts_corners = diagonal_cost, cuts_corners

    def set_costs(self, costs: Floats, is_inward: bool, limit: float) -> None:
        """With `is_inward`, steps are taken towards the sources, and so enter the nearer cell."""
        self.costs, self.beyond = costs, nextafter(limit, inf)
        # A diagonal that costs no more than a straight step would let a walk zigzag for nothing.
        self.prefers_straight = is_inward and self.diagonal_cost == 1
        self.pays_to_leave = len(costs) > 0 and is_inward
        self.pays_to_enter = len(costs) > 0 and not is_inward

    def start(self, sources: Ints, values: Floats, width: float) -> None:
        """Give each source a distance to start from."""
        self.width, self.per_width, self.floor = width, 1 / width, 0.0
        self.heap.reserve(len(sources))
        for index in range(len(sources)):
            cell = sources[index]
            self._reset(cell)
            if values[index] < self.distance[cell]:
                self._record(cell, SOURCE, values[index])
                self.heap.push(cell, values[index])
        if self.heap.size:
            self.floor = self.heap.keys[0]

    def advance(self, budget: int) -> bool:
        """Take up to `budget` cells from the queue, and say whether the search is over."""
        self.heap.reserve(256)
        fullest = len(self.heap.cells) - 8  # a cell may push all its neighbours
        with nogil:
            while budget and (self.in_buckets or self.heap.size) and self.heap.size <= fullest:
                cell = self._pop()
                budget -= 1
                if self.toward[cell] & WAITING:  # or else a later entry for it came out first
                    self.toward[cell] -= WAITING
                    self._expand(cell)
        return not (self.in_buckets or self.heap.size)

    def _pop(self) -> int:
        """Take a cell from the first bucket, or else one in its interval from the heap."""
        while not self.sizes[self.current]:
            if not self.in_buckets:
                self.floor = self.heap.keys[0]
            if self.heap.size and self.heap.keys[0] - self.floor < self.width:
                return self.heap.pop()
            self.current, self.floor = (self.current + 1) & (BUCKETS - 1), self.floor + self.width
        self.sizes[self.current] -= 1
        self.in_buckets -= 1
        return self.slots[self.current * self.capacity + self.sizes[self.current]]

    def _push(self, cell: int, distance: float) -> None:
        ahead = (distance - self.floor) * self.per_width
        if 1 <= ahead < BUCKETS:
            whole = int(ahead)
            bucket = (self.current + whole) & (BUCKETS - 1)
            if self.sizes[bucket] < self.capacity:
                self.slots[bucket * self.capacity + self.sizes[bucket]] = cell
                self.sizes[bucket] += 1
                self.in_buckets += 1
                return
        self.heap.push(cell, distance)

    def _expand(self, cell: int) -> None:
        """Collect the straight steps that gain as bits, since a branch on each mispredicts."""
        distance, north, south = self.distance[cell], cell - self.stride, cell + self.stride
        step = self.costs[cell] if self.pays_to_leave else 1.0
        if len(self.reached):
            for direction in range(len(self.offsets)):
                self._reset(cell + self.offsets[direction])
        gains = (
            self._gains(north, distance, step)
            + 2 * self._gains(cell + 1, distance, step)
            + 4 * self._gains(south, distance, step)
            + 8 * self._gains(cell - 1, distance, step)
        )
        if self.prefers_straight:
            self._straighten_ties(cell, distance, step)
        while gains:
            direction, gains = count_trailing_zeros(gains), gains & (gains - 1)
            self._go(cell + self.offsets[direction], direction ^ 2, distance, step)
        if self.has_diagonals:
            step *= self.diagonal_cost
            self._go_diagonally(north + 1, 6, distance, step, north, cell + 1)
            self._go_diagonally(south + 1, 7, distance, step, south, cell + 1)
            self._go_diagonally(south - 1, 4, distance, step, south, cell - 1)
            self._go_diagonally(north - 1, 5, distance, step, north, cell - 1)

    def _via(self, cell: int, distance: float, step: float) -> float:
        return distance + (step * self.costs[cell] if self.pays_to_enter else step)

    def _gains(self, cell: int, distance: float, step: float) -> int:
        return self._via(cell, distance, step) < self.distance[cell]

    def _go(self, cell: int, back: int, distance: float, step: float) -> None:
        """Take a step into `cell`, from the direction `back`."""
        distance = self._via(cell, distance, step)
        self._record(cell, back + 1, distance)
        self._push(cell, distance)

    def _go_diagonally(
        self, cell: int, back: int, distance: float, step: float, left: int, right: int
    ) -> None:
        """Take a step that passes between the cells `left` and `right`, if it is open and gains."""
        is_shorter = self._gains(cell, distance, step)
        if is_shorter and (self.cuts_corners or (self.tiles[left] and self.tiles[right])):
            self._go(cell, back, distance, step)

    def _straighten_ties(self, cell: int, distance: float, step: float) -> None:
        """Point at `cell` each waiting neighbour whose diagonal step is no better."""
        for direction in range(4):
            neighbour = cell + self.offsets[direction]
            is_diagonal = 4 < self.toward[neighbour] - WAITING < SOURCE
            if is_diagonal and self._via(neighbour, distance, step) == self.distance[neighbour]:
                self.toward[neighbour] = (direction ^ 2) + 1 + WAITING

    def _reset(self, cell: int) -> None:
        if not self.toward[cell]:
            self.distance[cell] = self.beyond if self.tiles[cell] else BLOCKED

    def reset(self, first: int, stop: int) -> None:
        """Give a range of cells the distances that they have before a search."""
        tiles, distance, beyond = self.tiles, self.distance, self.beyond
        with nogil:
            for cell in range(first, stop):
                distance[cell] = beyond if tiles[cell] else BLOCKED

    def _record(self, cell: int, toward: int, distance: float) -> None:
        if len(self.reached) and not self.toward[cell]:
            self.reached[self.count] = cell
            self.count += 1
        self.toward[cell], self.distance[cell] = toward + WAITING, distance
