"""Between the layout of the tiles, in which searches work, and that of a field, with no ring."""

from mazekit._kernels.buffers import Bytes, Floats, Ints

from ..cython import nogil


def find_open(pairs: Ints, tiles: bytes, rows: int, cols: int, indexes: Ints) -> bool:
    """Set `indexes` from `pairs`, which is row, col, row, col... Say whether all are open cells."""
    for number in range(len(indexes)):
        row, col = pairs[2 * number], pairs[2 * number + 1]
        if not (0 <= row < rows and 0 <= col < cols and tiles[(row + 1) * (cols + 2) + col + 1]):
            return False
        indexes[number] = (row + 1) * (cols + 2) + col + 1
    return True


def pack(toward: Bytes, distance: Floats, rows: int, cols: int, no_value: float) -> None:
    """Pack the distances into their first `rows * cols`, with `no_value` where `toward` is 0."""
    with nogil:
        for row in range(rows):
            source, target = (row + 1) * (cols + 2) + 1, row * cols
            for col in range(cols):
                value = distance[source + col]
                distance[target + col] = value if toward[source + col] else no_value


def gather(cells: Ints, distance: Floats, cols: int, positions: Ints, values: Floats) -> None:
    """Copy out the distance of each of `cells`, with its position in a field."""
    with nogil:
        for index in range(len(cells)):
            cell = cells[index]
            positions[index] = cell - 2 * (cell // (cols + 2)) - cols - 1
            values[index] = distance[cell]


def scatter(positions: Ints, values: memoryview, no_value: int, field: memoryview) -> None:
    """Fill `field` with `values` at their `positions`, and with `no_value` elsewhere."""
    with nogil:
        for index in range(len(field)):
            field[index] = no_value
        for index in range(len(positions)):
            field[positions[index]] = values[index]


def move_marks(cells: Ints, marks: Bytes, copy: Bytes) -> None:
    """Clear the marks on `cells`, and keep them in `copy` unless that is empty."""
    with nogil:
        for index in range(len(cells)):
            if len(copy):
                copy[cells[index]] = marks[cells[index]]
            marks[cells[index]] = 0


def to_ints(values: Floats, whole: Ints) -> None:
    """Copy `values`, which are whole numbers, into `whole`."""
    with nogil:
        for index in range(len(values)):
            whole[index] = int(values[index])
