"""The predecessor table that a search fills: reading a path from it, and clearing it.

`came_by[cell]` is 0 until a search reaches the cell, and then 1 more than the direction of the step
from its predecessor. The start holds 1 as well, and is known by its index.
"""

from mazekit._kernels.buffers import Bytes, Ints

from ..cython import nogil

BLOCK = 256  # cells that are cleared together


def retrace(came_by: Bytes, offsets: Ints, start: int, goal: int, steps: Bytes) -> int:
    """Write the direction of each step at the end of `steps`, and return where they begin."""
    index = len(steps)
    with nogil:
        while goal != start:
            index -= 1
            steps[index] = came_by[goal] - 1
            goal -= offsets[came_by[goal] - 1]
    return index


def clear(came_by: Bytes, stride: int, start: int, stack: Ints) -> None:
    """Clear what a search from `start` marked, in time proportional to that.

    The marked cells are connected, so a flood fill over blocks of cells finds them all.
    """
    with nogil:
        depth = _clear_block(came_by, start, stack, 0)
        while depth:
            depth -= 1
            first = stack[depth]
            for down in range(-1, 2):
                beside = first + down * stride
                depth = _clear_block(came_by, beside - 1, stack, depth)
                depth = _clear_block(came_by, beside + BLOCK, stack, depth)
                if down:
                    depth = _clear_block(came_by, beside, stack, depth)


def _clear_block(came_by: Bytes, cell: int, stack: Ints, depth: int) -> int:
    """If the block that holds `cell` has any mark, clear it and put it on the stack."""
    if not 0 <= cell < len(came_by):
        return depth
    first = cell - cell % BLOCK
    marks, stop = 0, min(first + BLOCK, len(came_by))
    for index in range(first, stop):
        marks |= came_by[index]
    if not marks:
        return depth
    for index in range(first, stop):
        came_by[index] = 0
    stack[depth] = first
    return depth + 1
