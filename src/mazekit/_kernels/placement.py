"""The player's haul for every place of one more monster, each in constant time.

A monster takes a *plus* out of the region: its cell and the four *arms* beside it. An *exit* is a
side that leads from an arm to a region cell outside the plus. docs/algorithms.md has the proof.
"""

from mazekit._kernels.buffers import Ints, zeros
from mazekit._kernels.chords import Chords
from mazekit._kernels.contours import Contours
from mazekit._kernels.ground import REGION

MAX_EXITS = 12
SLOT_MASK = 1023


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
        # For a hash of each face: the last plus to meet it, doubled, and 1 more if it met it again.
        self.met = zeros(SLOT_MASK + 1)
        # What is known of the plus in hand.
        self.exits = zeros(MAX_EXITS)
        self.stranded = 0
        self.meets_twice = self.sees_treasure = False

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
        count = self._list_exits(monster)
        if count == 0:
            return self.total
        self._survey_faces(monster, count)
        if self.meets_twice:  # only then can the region fall apart
            count = self._keep_players_exits(count)
        elif not self.sees_treasure:  # the usual case
            return self.total - self.stranded
        return self._weigh_piece(count)

    def _list_exits(self, monster: int) -> int:
        """List the exits clockwise, and count them. Arms with none have `stranded` treasure."""
        count = stranded = 0
        for outward in range(4):
            arm, before = monster + self.offsets[outward], count
            if self.ground[arm] == REGION:
                for turn in range(3, 6):  # left, ahead, right
                    direction = (outward + turn) & 3
                    # Always write, and keep only an exit: there is no branch to mispredict.
                    self.exits[count] = 4 * arm + direction
                    count += self.ground[arm + self.offsets[direction]] == REGION
                stranded += self.worth[arm] * (count == before)
        self.stranded = stranded
        return count

    def _survey_faces(self, monster: int, count: int) -> None:
        """Note whether the plus meets any face twice, and any face that sees fringe treasure.

        Two faces that share a slot pass for one, which costs time and nothing else.
        """
        meets_twice = sees_treasure = False
        for place in range(count):
            face = self._face(self.exits[place])
            again = self.met[face & SLOT_MASK] >> 1 == monster
            self.met[face & SLOT_MASK] = monster << 1 | again
            meets_twice |= again
            sees_treasure |= face < self.contours.sighted
        self.meets_twice, self.sees_treasure = meets_twice, sees_treasure

    def _keep_players_exits(self, count: int) -> int:
        """Go round the player's piece from exit to exit, drop all others, and count the rest."""
        visited, place = 0, self._homeward_exit(count)
        while not visited >> place & 1:
            visited |= 1 << place
            place = self._next_return(place, count)
        kept = 0
        for place in range(count):
            self.exits[kept] = self.exits[place]
            kept += visited >> place & 1
        return kept

    def _homeward_exit(self, count: int) -> int:
        """Find the exit by which the search first came to the plus: the start lies beyond it."""
        homeward, earliest = 0, len(self.ground)
        for place in range(count):
            side = self.exits[place]
            if self._leads_up(side) & (self.rank[side >> 2] < earliest):
                homeward, earliest = place, self.rank[side >> 2]
        return homeward

    def _next_return(self, leaving: int, count: int) -> int:
        """Find the exit through whose reverse the contour from exit `leaving` comes back."""
        side = self.exits[leaving]
        found, nearest = (leaving if leaving else count) - 1, 1 << 30
        if not self.met[self._face(side) & SLOT_MASK] & 1:
            return found  # the only reverse on this face is that of the exit before
        for place in range(count):
            reverse = self._reverse(self.exits[place])
            if self._face(reverse) == self._face(side):
                # Numbers are below 2**30, so this ranks them cyclically from that of `side`.
                further = (self.contours.number[reverse] - self.contours.number[side]) & 0x3FFFFFFF
                if further < nearest:
                    found, nearest = place, further
        return found

    def _weigh_piece(self, count: int) -> int:
        """Add up the player's haul, given the exits into the player's piece."""
        haul, before = self.total, self.exits[count - 1]
        for place in range(count):
            side = self.exits[place]
            haul += self._flow(side)
            # The player still steps on an arm, once. Its exits are next to each other in the list.
            haul += self.worth[side >> 2] * ((place == 0) | (side >> 2 != before >> 2))
            first = self.contours.number[side]
            if first < self.contours.sighted:  # this stretch ends at the exit before
                last = self.contours.number[self._reverse(before)]
                haul += self.chords.seen_but_not_owned(first, last)
            before = side
        return haul

    def _flow(self, side: int) -> int:
        """Weigh what the tree carries out through an exit, less what it carries in."""
        reverse = self._reverse(side)
        outward = self._leads_up(reverse) * self.subtree[reverse >> 2]
        return outward - self._leads_up(side) * self.subtree[side >> 2]

    def _leads_up(self, side: int) -> bool:
        """Say whether a side faces its cell's parent in the tree."""
        return self.came_by[side >> 2] == (side & 3 ^ 2) + 1

    def _reverse(self, side: int) -> int:
        return (side + 4 * self.offsets[side & 3]) ^ 2

    def _face(self, side: int) -> int:
        return self.contours.face_at_corner[(side >> 2) + self.contours.corner_offsets[side & 3]]
