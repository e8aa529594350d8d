"""The predecessor table that a search fills: reading a path from it, and clearing it.

`came_by[cell]` is 0 until a search reaches the cell, and then 1 more than the direction of the step
from its predecessor. The start holds 1 as well, and is known by its index.
"""

from mazekit._kernels.buffers import Bytes, Ints

from ..cython import nogil

BLOCK = 256  # cells that are cleared together


class Predecessors:
    """The table `came_by`, and a `stack` that clearing it may overwrite."""

    def __init__(self, came_by: Bytes, stack: Ints) -> None:
        self.came_by, self.stack, self.depth = came_by, stack, 0
        self.steps = self.step_view = stack.cast("B")  # the first is typed, the second slices

    def retrace(self, offsets: Ints, start: int, goal: int) -> bytes | None:
        """Give the direction of each step to `goal`, or None if the search did not reach it."""
        if not self.came_by[goal]:
            return None
        came_by, steps = self.came_by, self.steps
        index = len(steps)
        with nogil:
            while goal != start:
                index -= 1
                steps[index] = direction = came_by[goal] - 1
                goal -= offsets[direction]
        return bytes(self.step_view[index:])

    def clear(self, stride: int, start: int) -> None:
        """Clear what a search from `start` marked, in time proportional to that.

        The marked cells are connected, so a flood fill over blocks of cells finds them all.
        """
        with nogil:
            self._clear_block(start)
            while self.depth:
                self.depth -= 1
                first = self.stack[self.depth]
                for down in range(-1, 2):
                    beside = first + down * stride
                    self._clear_block(beside - 1)
                    self._clear_block(beside + BLOCK)
                    if down:
                        self._clear_block(beside)

    def _clear_block(self, cell: int) -> None:
        """If the block that holds `cell` has any mark, clear it and put it on the stack."""
        if 0 <= cell < len(self.came_by):
            first = cell & -BLOCK
            if _clear_range(self.came_by, first, min(first + BLOCK, len(self.came_by))):
                self.stack[self.depth] = first
                self.depth += 1


def _clear_range(came_by: Bytes, first: int, stop: int) -> bool:
    """Clear a run of cells, and say whether any was marked."""
    marks = 0
    for index in range(first, stop):
        marks |= came_by[index]
    if marks:
        for index in range(first, stop):
            came_by[index] = 0
    return marks != 0
