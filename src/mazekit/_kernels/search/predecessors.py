"""The trail that a search leaves: reading a route off it, and wiping it.

`came_by[cell]` is 0 until a search reaches the cell, and then 1 more than the direction of the step
that did. The start holds 1 as well, and is known by its index.
"""

from mazekit._kernels.buffers import Bytes, Ints

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil

PATCH = 256  # cells that are wiped together


def retrace(came_by: Bytes, offsets: Ints, start: int, goal: int, room: Bytes) -> int:
    """Write the direction of each step at the end of `room`, and return where they begin."""
    place = len(room)
    with nogil:
        while goal != start:
            place -= 1
            room[place] = came_by[goal] - 1
            goal -= offsets[came_by[goal] - 1]
    return place


def wipe(came_by: Bytes, stride: int, start: int, stack: Ints) -> None:
    """Clear the trail of a search from `start`, at a cost that follows its size.

    A trail is all in one piece, so it is enough to go from each marked patch to those around it.
    """
    with nogil:
        depth = _wipe_patch(came_by, start, stack, 0)
        while depth:
            depth -= 1
            first = stack[depth]
            depth = _wipe_patch(came_by, first - 1, stack, depth)
            depth = _wipe_patch(came_by, first + PATCH, stack, depth)
            depth = _wipe_patch(came_by, first - stride, stack, depth)
            depth = _wipe_patch(came_by, first - stride + PATCH - 1, stack, depth)
            depth = _wipe_patch(came_by, first + stride, stack, depth)
            depth = _wipe_patch(came_by, first + stride + PATCH - 1, stack, depth)


def _wipe_patch(came_by: Bytes, cell: int, stack: Ints, depth: int) -> int:
    """If the patch that holds `cell` has any mark, clear it and put it on the stack."""
    if not 0 <= cell < len(came_by):
        return depth
    first = cell - cell % PATCH
    marks, stop = 0, min(first + PATCH, len(came_by))
    for place in range(first, stop):
        marks |= came_by[place]
    if not marks:
        return depth
    for place in range(first, stop):
        came_by[place] = 0
    stack[depth] = first
    return depth + 1
