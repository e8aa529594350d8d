"""Block scanning (Harabor and Grastien, 2014): looking along a row or a column 64 cells at a time.

The floor is packed into bits by rows, and again by columns. A *line* is a row or a column. Rows and
columns count the ring, so that a cell's index is `row * stride + col`. Packing takes O(cells) time.
"""

from mazekit._kernels.buffers import Tiles, Words, words

from ..cython import compiled, nogil

if not compiled:
    from mazekit._kernels.bits import count_trailing_zeros

NORTH, EAST, SOUTH, WEST = 0, 1, 2, 3
ALL = 0xFFFF_FFFF_FFFF_FFFF  # `& ALL` drops what C drops of its own accord
LOW_BITS = 0x0101_0101_0101_0101  # of each byte
GATHER = 0x0102_0408_1020_4080  # a factor that brings the LOW_BITS together in the top byte


class StopBitmaps:
    """A bitmap for each straight direction, of the cells at which a scan that way stops.

    A scan stops at a wall and at a cell with a forced neighbour. With `at_corners` it stops instead
    at a wall and at a cell that is diagonally next to a convex corner. `corners` counts those.

    The bitmaps for north and west are stored backwards, so that every scan goes up the bits.
    """

    def __init__(self, tiles: Tiles, stride: int, at_corners: bool) -> None:
        self.at_corners = at_corners
        self._fill(tiles, stride)
        bits, row, col = 64 * self.size, 64 * self.row_words, 64 * self.col_words
        # In each direction, where the first cell's bit is, and how far a row and a column move it.
        self.origin = [bits - 1, bits, 2 * bits, 4 * bits - 1]
        self.per_row, self.per_col = [-1, row, 1, -row], [-col, 1, col, -1]

    def _fill(self, tiles: Tiles, stride: int) -> None:
        height = len(tiles) // stride
        self.row_words, self.col_words = (stride + 63) // 64, (height + 63) // 64
        self.size = 64 * self.row_words * self.col_words  # in words, of one bitmap
        self.stops = words(4 * self.size + 1)  # a scan reads one word ahead
        by_rows, by_cols, block = words(self.size + 1), words(self.size + 1), words(64)
        with nogil:
            for row in range(height):
                _pack(tiles, row * stride, stride, by_rows, row * self.row_words)
            self._transpose(by_rows, by_cols, block)
            self._mark_stops(by_cols, self.col_words, SOUTH, NORTH)
            self.corners = self._mark_stops(by_rows, self.row_words, EAST, WEST)

    def _transpose(self, by_rows: Words, by_cols: Words, block: Words) -> None:
        for down in range(self.col_words):
            for across in range(self.row_words):
                for line in range(64):
                    block[line] = by_rows[(64 * down + line) * self.row_words + across]
                _transpose_block(block)
                for line in range(64):
                    by_cols[(64 * across + line) * self.col_words + down] = block[line]

    def _mark_stops(self, floor: Words, line_words: int, forward: int, backward: int) -> int:
        """Fill the bitmaps of the two directions along the lines of `floor`. Count the corners."""
        count = 0
        for index in range(line_words, self.size - line_words):
            # A neighbour is forced if it is open, and the cell behind it is a wall.
            left, right = index - line_words, index + line_words
            ahead = floor[left] & ~_before(floor, left) | floor[right] & ~_before(floor, right)
            back = floor[left] & ~_after(floor, left) | floor[right] & ~_after(floor, right)
            corners = floor[index] & (ahead & _before(floor, index) | back & _after(floor, index))
            if self.at_corners:
                ahead = back = corners
            self.stops[forward * self.size + index] = (ahead | ~floor[index]) & ALL
            self.stops[(backward + 1) * self.size - 1 - index] = _reverse(back | ~floor[index])
            count += _count_bits(corners)
        return count

    def scan(self, direction: int, row: int, col: int) -> int:
        """Count the steps from a cell inside the ring to the next stop in a straight direction."""
        here = (
            self.origin[direction] + row * self.per_row[direction] + col * self.per_col[direction]
        )
        bit = here + 1
        word = _word_from(self.stops, bit)
        while not word:
            bit += 64
            word = _word_from(self.stops, bit)
        return bit + count_trailing_zeros(word) - here


def _word_from(bits: Words, first: int) -> int:
    """Give the 64 bits from any position on, so that most scans need only one round."""
    index, shift = first >> 6, first & 63
    return bits[index] >> shift | bits[index + 1] << 1 << (63 - shift) & ALL  # C cannot shift by 64


def _pack(tiles: Tiles, first: int, count: int, bits: Words, first_word: int) -> None:
    """Set a bit for each open one of `count` tiles."""
    for group in range(count >> 3):
        eight = 0
        for byte in range(8):
            tile = tiles[first + 8 * group + byte]
            eight |= tile << 8 * byte
        is_open = (eight + 127 * LOW_BITS) >> 7 & LOW_BITS  # every tile is less than 128
        bits[first_word + (group >> 3)] |= (is_open * GATHER & ALL) >> 56 << 8 * (group & 7)
    for col in range(count & ~7, count):
        is_open = tiles[first + col] != 0
        bits[first_word + (col >> 6)] |= is_open << (col & 63)


def _transpose_block(block: Words) -> None:
    """Transpose 64 by 64 bits: swap two opposite quarters, then two in each quarter, and so on."""
    half, mask = 32, ALL >> 32
    while half:
        for pair in range(32):
            line = pair + (pair & -half)
            changes = (block[line] >> half ^ block[line + half]) & mask
            block[line] ^= changes << half
            block[line + half] ^= changes
        half >>= 1
        mask ^= mask << half & ALL


def _reverse(word: int) -> int:
    """Reverse 64 bits: swap the two halves, then the halves of each half, and so on."""
    mask = ALL
    for level in range(6):
        half = 32 >> level
        mask ^= mask << half & ALL
        word = word >> half & mask | (word & mask) << half
    return word


def _before(bits: Words, index: int) -> int:
    """Give a word in which each cell has the bit of the cell before it."""
    return bits[index] << 1 | bits[max(index - 1, 0)] >> 63


def _after(bits: Words, index: int) -> int:
    return bits[index] >> 1 | bits[index + 1] << 63


def _count_bits(word: int) -> int:
    count = 0
    while word:
        word, count = word & (word - 1), count + 1
    return count
