"""Printing rows of integers into a buffer, in time linear in the length of the text."""

from mazekit._kernels.buffers import Ints

MAX_DIGITS = 10
SPACE, ZERO = b" 0"


class RowPrinter:
    """Writes rows of values into `text`, each value right-aligned to `width`.

    A negative value is written as `on_wall` or `on_floor`, according to the tile in its cell.
    `between` follows each value but the last of its row, which is followed by `row_end`.
    """

    def __init__(
        self,
        text: bytearray,
        width: int,
        between: bytes,
        row_end: bytes,
        on_wall: bytes,
        on_floor: bytes,
    ) -> None:
        self.text = text
        self.width = width
        self.between = between
        self.row_end = row_end
        self.on_wall = on_wall
        self.on_floor = on_floor

    def write_rows(self, values: Ints, tiles: bytes, cols: int, first: int, stop: int) -> int:
        """Write rows `first` up to `stop` at the front of the text, and return their length."""
        end = 0
        for row in range(first, stop):
            for col in range(cols):
                value = values[row * cols + col]
                if value >= 0:
                    end = self._write_number(end, value)
                elif tiles[(row + 1) * (cols + 2) + col + 1]:  # tiles have a ring of wall
                    end = self._write(end, self.on_floor)
                else:
                    end = self._write(end, self.on_wall)
                if col < cols - 1:
                    end = self._write(end, self.between)
            end = self._write(end, self.row_end)
        return end

    def _write(self, end: int, word: bytes) -> int:
        for index in range(len(word)):
            self.text[end + index] = word[index]
        return end + len(word)

    def _write_number(self, end: int, value: int) -> int:
        digits, rest = 1, value // 10
        while rest:
            digits, rest = digits + 1, rest // 10
        for _pad in range(self.width - digits):
            self.text[end] = SPACE
            end += 1
        for index in range(digits - 1, -1, -1):
            self.text[end + index] = ZERO + value % 10
            value //= 10
        return end + digits
