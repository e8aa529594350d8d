"""Small loops over a buffer of numbers."""

from mazekit._kernels.buffers import Ints


def drop_ring(values: Ints, rows: int, cols: int) -> None:
    """Close up the cells' values at the front of a buffer that is laid out like the tiles."""
    for row in range(rows):
        source, target = (row + 1) * (cols + 2) + 1, row * cols
        for col in range(cols):
            values[target + col] = values[source + col]


def first_least(values: Ints) -> int:
    """Find the first of the least values that are not negative. Return -1 if there is none."""
    place, least = -1, 0
    for index in range(len(values)):
        if values[index] >= 0 and (place < 0 or values[index] < least):
            place, least = index, values[index]
    return place
