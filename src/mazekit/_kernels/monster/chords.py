"""Counting fringe treasure once, by prefix sums and range minima: O(n) to build, O(1) a query.

A side *sees* the fringe cell that it faces, and the player collects a treasure there from any such
side. The lowest-numbered one *owns* it. *Chords* join the sides that see one treasure. They nest
like brackets, so those that enter a stretch of contour can be read off from the depth of nesting.
"""

from mazekit._kernels.buffers import Ints, zeros
from mazekit._kernels.monster import FRINGE, REGION
from mazekit._kernels.monster.contours import Contours
from mazekit._kernels.monster.range_min import RangeMin


class Chords:
    """Adds each fringe treasure to its owner's `weight`, and answers for the other sightings."""

    def __init__(self, contours: Contours, worth: bytes, weight: Ints) -> None:
        self.contours = contours
        self.weight = weight
        # The worth of the chords that are open at each side. For `span` a treasure has one chord,
        # from its first sighting to its last. Both are built as differences, then summed.
        self.depth = zeros(contours.treasure_limit)
        self.span = zeros(contours.treasure_limit)
        self._add_all(worth)
        self.least_depth = RangeMin(self.depth)
        self.least_span = RangeMin(self.span)

    def _add_all(self, worth: bytes) -> None:
        for cell in range(len(worth)):
            if self.contours.ground[cell] == FRINGE and worth[cell]:
                self._add_treasure(cell, worth[cell])
        for side in range(1, len(self.depth)):
            self.depth[side] += self.depth[side - 1]
            self.span[side] += self.span[side - 1]

    def _add_treasure(self, cell: int, worth: int) -> None:
        """A fringe cell has a monster on one side, so it is seen from three at most."""
        first, last, total, sightings, owner = len(self.depth), 0, 0, 0, 0
        for direction in range(4):
            viewer = cell - self.contours.offsets[direction]
            if self.contours.ground[viewer] == REGION:
                side = self.contours.number[4 * viewer + direction]
                if side < first:
                    first, owner = side, viewer
                last, total, sightings = max(last, side), total + side, sightings + 1
        self.weight[owner] += worth
        if sightings == 2:
            _add_chord(self.depth, first, last, worth)
        elif sightings == 3:
            middle = total - first - last
            _add_chord(self.depth, first, middle, worth)
            _add_chord(self.depth, middle, last, worth)
        if sightings > 1:
            _add_chord(self.span, first, last, worth)

    def seen_but_not_owned(self, first: int, last: int) -> int:
        """Add up the treasure that the stretch from `first` to `last` sees but does not own."""
        if first < last:
            return self.depth[first] - self.least_depth.least(first, last)
        # The stretch wraps round, so the owners are in the part that it leaves out.
        return self.span[first] - self.least_span.least(last, first)


def _add_chord(changes: Ints, first: int, last: int, worth: int) -> None:
    """A chord is open strictly between its two sightings."""
    changes[first + 1] += worth
    changes[last] -= worth
