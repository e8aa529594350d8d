"""The least value in any range of a list, in constant time."""

from mazekit._kernels.buffers import Ints, zeros

BLOCK_BITS = 5


class RangeMin:
    """A sparse table over blocks of 32 values; the ragged ends of a range are scanned.

    The table has at most 32 levels, each a 32nd of the list, so it is built in linear time.
    """

    def __init__(self, values: Ints) -> None:
        self.values = values
        self.blocks = blocks = len(values) >> BLOCK_BITS
        self.table = zeros(blocks * blocks.bit_length())
        self._build()

    def _build(self) -> None:
        """Row `level` of the table holds the least of 2**level blocks, from each block on."""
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
        for place in range(first + 1, stop):
            least = min(least, self.values[place])
        return least
