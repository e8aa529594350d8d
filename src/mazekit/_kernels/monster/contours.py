"""Contour tracing, which is the face traversal of a plane graph: O(n) time.

A *side* is a region cell and a direction (a half-edge), stored at `4 * cell + direction`. Walking
with the left hand on the wall leads from side to side and back to the first. That cycle is a
*contour*, and it outlines one *face*: the outside, a clump of walls, or the point amid four cells.
"""

from mazekit._kernels.buffers import Ints, ints, zeros
from mazekit._kernels.monster import FRINGE, REGION

from ..cython import nogil


class Contours:
    """Numbers every side along its contour, from 1, and notes which face it outlines.

    A face is named by its first number. Contours that pass fringe treasure come first, with the
    numbers below `treasure_limit`, so that only they need room in the tables of chords.
    """

    def __init__(self, ground: bytearray, worth: bytes, offsets: Ints) -> None:
        self.ground, self.worth = ground, worth
        self.offsets = offsets
        self.number = zeros(4 * len(ground))
        # Four sides share the corner on their left, and its face, so faces are stored by corner.
        self.corner_offsets = ints((0, 1, offsets[2] + 1, offsets[2]))
        self.face_at_corner = zeros(len(ground))
        self.next_number = 1
        with nogil:
            self._trace_around_treasure()
            self.treasure_limit = self.next_number
            self._trace_the_rest()

    def _trace_around_treasure(self) -> None:
        for cell in range(len(self.worth)):
            if self.ground[cell] == FRINGE and self.worth[cell]:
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
                cell, direction = ahead, _turn_left(direction)
            else:
                direction = _turn_right(direction)
        self.next_number = number


def _turn_left(direction: int) -> int:
    return (direction + 3) & 3


def _turn_right(direction: int) -> int:
    return (direction + 1) & 3
