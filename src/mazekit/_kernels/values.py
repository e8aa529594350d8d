"""Small loops over a buffer of numbers."""

from mazekit._kernels.buffers import Ints

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil


def drop_ring(values: Ints, rows: int, cols: int) -> None:
    """Close up the cells' values at the front of a buffer that is laid out like the tiles."""
    with nogil:
        for row in range(rows):
            source, target = (row + 1) * (cols + 2) + 1, row * cols
            for col in range(cols):
                values[target + col] = values[source + col]


def first_least(values: Ints) -> int:
    """Find the first of the least values other than -1. Return -1 if there is none."""
    with nogil:
        place, least = -1, 0x7FFFFFFF
        for index in range(len(values)):
            if values[index] & 0x7FFFFFFF < least:  # the mask turns -1 into the greatest number
                place, least = index, values[index]
    return place
