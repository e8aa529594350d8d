"""Range minimum queries by a sparse table (Bender and Farach-Colton, 2000), built in O(n) time."""

from mazekit._kernels.buffers import Ints, zeros

from ..cython import nogil

BLOCK_BITS = 5


class RangeMin:
    """A sparse table over blocks of 32 values; the partial blocks at a range's ends are scanned.

    The table has at most 32 rows, each a 32nd of the list. A query takes a bounded number of steps.
    """

    def __init__(self, values: Ints) -> None:
        self.values = values
        self.blocks = blocks = len(values) >> BLOCK_BITS
        self.table = zeros(blocks * blocks.bit_length())
        self._build()

    def _build(self) -> None:
        """Row k of the table holds the minimum of the 2**k blocks that begin at each block."""
        for block in range(self.blocks):
            self.table[block] = self._scan(block << BLOCK_BITS, (block + 1) << BLOCK_BITS)
        row, half = self.blocks, 1
        while 2 * half <= self.blocks:
            for block in range(self.blocks - 2 * half + 1):
                below = row - self.blocks + block
                self.table[row + block] = min(self.table[below], self.table[below + half])
            row, half = row + self.blocks, 2 * half

    def least(self, first: int, last: int) -> int:
        """Return the least of the values from `first` to `last`, both included."""
        left, right = (first >> BLOCK_BITS) + 1, last >> BLOCK_BITS
        if left >= right:
            return self._scan(first, last + 1)
        row, span = 0, 1
        while 2 * span <= right - left:
            row, span = row + self.blocks, 2 * span
        ends = min(self._scan(first, left << BLOCK_BITS), self._scan(right << BLOCK_BITS, last + 1))
        return min(ends, self.table[row + left], self.table[row + right - span])

    def _scan(self, first: int, stop: int) -> int:
        least = self.values[first]
        for index in range(first + 1, stop):
            least = min(least, self.values[index])
        return least


def argmin(values: Ints) -> int:
    """Find the index of the first least value, ignoring -1. Return -1 if there is no other."""
    with nogil:
        best, least = -1, 0x7FFFFFFF
        for index in range(len(values)):
            if values[index] & 0x7FFFFFFF < least:  # the mask turns -1 into the greatest number
                best, least = index, values[index]
    return best
