"""The cellular automaton that rounds random walls into caves."""

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil


def smooth(before: bytearray, rows: int, cols: int, after: bytearray) -> None:
    """Make each inner cell what most of the 3x3 block round it is: 1 for floor, or 0 for wall."""
    with nogil:
        stride = cols + 2
        for row in range(2, rows):
            for cell in range(row * stride + 2, row * stride + cols):
                floor = 0
                for down in range(-1, 2):
                    middle = cell + down * stride
                    floor += before[middle - 1] + before[middle] + before[middle + 1]
                after[cell] = floor >= 5
