"""The connected parts of a maze."""

from mazekit._kernels.buffers import Ints

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil


def label_components(tiles: bytes, offsets: Ints, stack: Ints, part: Ints) -> int:
    """Number the parts from 1 in `part`, and count them."""
    count = 0
    with nogil:
        for first in range(len(tiles)):
            if tiles[first] and not part[first]:
                count += 1
                _fill(tiles, offsets, stack, part, first, count)
    return count


def _fill(tiles: bytes, offsets: Ints, stack: Ints, part: Ints, first: int, label: int) -> None:
    part[first], stack[0], depth = label, first, 1
    while depth:
        depth -= 1
        cell = stack[depth]
        for direction in range(4):
            neighbour = cell + offsets[direction]
            if tiles[neighbour] and not part[neighbour]:
                part[neighbour], stack[depth] = label, neighbour
                depth += 1
