"""The outlines of the player's region.

A *side* is a region cell and a direction, stored at `4 * cell + direction`. Walking with the left
hand on the edge leads from side to side and back to the first: that cycle is a *contour*, and it
outlines one *face* of the region, be it the outside, a clump of walls or the point between four
cells.
"""

from mazekit._kernels.buffers import Ints, ints, zeros
from mazekit._kernels.monster.ground import FRINGE, REGION

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil


class Contours:
    """Numbers every side along its contour, from 1, and notes which face it outlines.

    The contours that see fringe treasure come first and have the numbers below `sighted`, so that
    only they need room in the tables of chords.
    """

    def __init__(self, ground: bytearray, worth: bytes, offsets: Ints) -> None:
        self.ground = ground
        self.offsets = offsets
        self.number = zeros(4 * len(ground))
        # A side's face is the one at the corner on its left. That is a quarter of the memory.
        self.corner_offsets = ints((0, 1, offsets[2] + 1, offsets[2]))
        self.face_at_corner = zeros(len(ground))
        self.next_number = 1
        self._trace_all(worth)

    def _trace_all(self, worth: bytes) -> None:
        with nogil:
            self._trace_around_treasure(worth)
            self.sighted = self.next_number
            self._trace_the_rest()

    def _trace_around_treasure(self, worth: bytes) -> None:
        for cell in range(len(worth)):
            if self.ground[cell] == FRINGE and worth[cell]:
                for direction in range(4):
                    viewer = cell - self.offsets[direction]
                    if self.ground[viewer] == REGION:
                        self._trace(viewer, direction)

    def _trace_the_rest(self) -> None:
        """A contour turns full circle, so each has a side that faces north."""
        for cell in range(len(self.ground)):
            if self.ground[cell] == REGION:
                self._trace(cell, 0)

    def _trace(self, cell: int, direction: int) -> None:
        """Follow the contour from one side, unless that has been done."""
        face = number = self.next_number
        while not self.number[4 * cell + direction]:
            self.number[4 * cell + direction] = number
            self.face_at_corner[cell + self.corner_offsets[direction]] = face
            number += 1
            ahead = cell + self.offsets[direction]
            if self.ground[ahead] == REGION:
                cell, direction = ahead, (direction + 3) & 3  # step, and turn left
            else:
                direction = (direction + 1) & 3  # turn right
        self.next_number = number
