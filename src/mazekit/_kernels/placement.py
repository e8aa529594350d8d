"""The player's haul for every place of one more monster, each in constant time.

A monster takes a *plus* out of the region: its cell and the four *arms* beside it. An *exit* is a
side that leads from an arm to a region cell outside the plus. docs/algorithms.md has the proof.
"""

from mazekit._kernels.buffers import Ints, zeros
from mazekit._kernels.chords import Chords
from mazekit._kernels.contours import Contours
from mazekit._kernels.ground import REGION

MAX_EXITS = 12
NO_KEY = 2**63 - 1


class Scorer:
    """Scores placements from one finished search: `reached` and `came_by` are its tree."""

    def __init__(
        self, ground: bytearray, worth: bytes, offsets: Ints, reached: Ints, came_by: bytearray
    ) -> None:
        self.ground = ground
        self.worth = worth
        self.offsets = offsets
        self.came_by = came_by
        self.rank = zeros(len(ground))  # each region cell's place in `reached`
        self.subtree = zeros(len(ground))  # the treasure on and below each cell of the tree
        self.contours = Contours(ground, worth, offsets)
        self.chords = Chords(self.contours, worth, self.subtree)
        self.total = self._weigh_subtrees(reached)
        # The exits of the plus in hand, with the number and face of each one's reverse.
        self.exit_arm = zeros(MAX_EXITS)
        self.exit_direction = zeros(MAX_EXITS)
        self.return_number = zeros(MAX_EXITS)
        self.return_face = zeros(MAX_EXITS)
        self.exit_count = 0

    def _weigh_subtrees(self, reached: Ints) -> int:
        for place in range(len(reached) - 1, 0, -1):
            cell = reached[place]
            if self.ground[cell] == REGION:
                self.rank[cell] = place
                self.subtree[cell] += self.worth[cell]
                self.subtree[cell - self.offsets[self.came_by[cell] - 1]] += self.subtree[cell]
        return self.subtree[reached[0]] + self.worth[reached[0]]

    def score_all(self, legal: bytearray, rows: int, cols: int, hauls: Ints) -> None:
        """Fill `hauls`, which has no ring, with -1 wherever a monster is not `legal`."""
        for row in range(rows):
            for col in range(cols):
                cell = (row + 1) * (cols + 2) + col + 1
                hauls[row * cols + col] = self._haul(cell) if legal[cell] else -1

    def _haul(self, monster: int) -> int:
        """Go round the player's piece of the region, from exit to exit, and weigh it."""
        first = self._list_exits(monster)
        if first < 0:
            return self.total
        haul, arms_entered, current = self.total, 0, first
        while True:
            outward, direction = self.exit_arm[current], self.exit_direction[current]
            arm = monster + self.offsets[outward]
            number = self.contours.number[4 * arm + direction]
            current = self._next_return(number, self._face(arm, direction))
            haul += self._flow(arm, direction)
            if number < self.contours.sighted:
                haul += self.chords.seen_but_not_owned(number, self.return_number[current])
            haul += self.worth[arm] * (~arms_entered >> outward & 1)  # each arm counts once
            arms_entered |= 1 << outward
            if current == first:
                return haul

    def _list_exits(self, monster: int) -> int:
        """List the exits. Return one that leads to the player, or -1 if there are none.

        The search found its first arm by a way that avoids the plus, so that arm's parent is in
        the player's piece.
        """
        count, homeward, earliest = 0, -1, len(self.ground)
        for outward in range(4):
            arm = monster + self.offsets[outward]
            if self.ground[arm] != REGION:
                continue
            is_earliest = self.rank[arm] < earliest
            earliest = min(earliest, self.rank[arm])
            for turn in range(3, 6):
                direction = (outward + turn) & 3
                beyond, back = arm + self.offsets[direction], direction ^ 2
                # Always write, and keep the entry only if it is an exit: no branch to mispredict.
                self.exit_arm[count], self.exit_direction[count] = outward, direction
                self.return_number[count] = self.contours.number[4 * beyond + back]
                self.return_face[count] = self._face(beyond, back)
                homeward = count if is_earliest & (self.came_by[arm] == back + 1) else homeward
                count += self.ground[beyond] == REGION
        self.exit_count = count
        return homeward

    def _next_return(self, number: int, face: int) -> int:
        """Find the exit through whose reverse the contour from side `number` comes back.

        That is the next on the same face, cyclically. To spare a branch, one key sorts the other
        faces last, then sorts by how far on the reverse is, and carries the exit in its low bits.
        """
        nearest = NO_KEY
        for candidate in range(self.exit_count):
            elsewhere = self.return_face[candidate] != face
            further = (self.return_number[candidate] - number) & 0x7FFFFFFF
            nearest = min(nearest, (elsewhere << 31 | further) << 4 | candidate)
        return nearest & 15

    def _face(self, cell: int, direction: int) -> int:
        return self.contours.face_at_corner[cell + self.contours.corner_offsets[direction]]

    def _flow(self, arm: int, direction: int) -> int:
        """Weigh what the tree carries out through an exit, less what it carries in."""
        beyond = arm + self.offsets[direction]
        leads_down = self.came_by[beyond] == direction + 1
        leads_up = self.came_by[arm] == (direction ^ 2) + 1
        return leads_down * self.subtree[beyond] - leads_up * self.subtree[arm]
