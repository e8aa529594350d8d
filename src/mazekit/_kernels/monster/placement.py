"""The player's haul for every place of one more monster, each in constant time.

A monster takes a *plus* out of the region: its cell and the four *arms* beside it. An *exit* is a
side that leads from an arm to a region cell outside the plus. docs/algorithms.md has the proof.
"""

from mazekit._kernels.buffers import Ints, ints, zeros
from mazekit._kernels.monster.chords import Chords
from mazekit._kernels.monster.contours import Contours
from mazekit._kernels.monster.ground import REGION

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil

# The twelve sides that can be exits, clockwise: each arm's left, forward and right.
WAYS_OUT = [(arm, (arm + turn) & 3) for arm in range(4) for turn in (-1, 0, 1)]
LOWEST_BIT = bytes([0] + [(bits & -bits).bit_length() - 1 for bits in range(1, 1 << 12)])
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
        self.links = bytearray(len(ground))  # a bit for each region neighbour of a region cell
        self._link_cells()
        # Each way out, relative to the monster: its side, and the corner that tells its face.
        corners = list(self.contours.corner_offsets)
        self.side_out = ints([4 * offsets[arm] + way for arm, way in WAYS_OUT])
        self.corner_out = ints([offsets[arm] + corners[way] for arm, way in WAYS_OUT])
        self.lowest_bit = LOWEST_BIT
        # For a hash of each face: the last plus to meet it, doubled, and 1 more if it met it again.
        self.met = zeros(SLOT_MASK + 1)
        # What is known of the plus in hand.
        self.exits, self.faces = zeros(len(WAYS_OUT)), zeros(len(WAYS_OUT))
        self.stranded = 0
        self.meets_twice = self.sees_treasure = False

    def _link_cells(self) -> None:
        ground, links, stride = self.ground, self.links, self.offsets[2]
        for cell in range(stride, len(ground) - stride):
            north, east = ground[cell - stride] == REGION, ground[cell + 1] == REGION
            south, west = ground[cell + stride] == REGION, ground[cell - 1] == REGION
            links[cell] = (ground[cell] == REGION) * (north | east << 1 | south << 2 | west << 3)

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
        with nogil:
            for row in range(rows):
                for col in range(cols):
                    cell = (row + 1) * (cols + 2) + col + 1
                    hauls[row * cols + col] = self._haul(cell) if legal[cell] else -1

    def _haul(self, monster: int) -> int:
        count = self._list_exits(monster, self._ways_out(monster))
        if self.meets_twice:  # only then can the region fall apart
            return self._weigh_piece(self._keep_players_exits(count))
        return self._weigh_piece(count) if self.sees_treasure else self.total - self.stranded

    def _ways_out(self, monster: int) -> int:
        """Set a bit for each of WAYS_OUT that is an exit. An arm with none is `stranded`."""
        ways = stranded = 0
        for outward in range(4):
            arm = monster + self.offsets[outward]
            # Repeat the links, so that a shift turns them to begin at the arm's left.
            onward = self.links[arm] * 0x111 >> (outward + 3) & 7
            ways |= onward << 3 * outward
            if self.links[arm] and not onward:
                stranded += self.worth[arm]
        self.stranded = stranded
        return ways

    def _list_exits(self, monster: int, ways: int) -> int:
        """List the exits and their faces, and count them.

        Note whether any face is met twice, and whether any sees fringe treasure. Two faces that
        share a slot pass for one, which costs time and nothing else.
        """
        count, least_face, meets_twice = 0, self.contours.sighted, False
        while ways:
            way, ways = self.lowest_bit[ways], ways & (ways - 1)
            face = self.contours.face_at_corner[monster + self.corner_out[way]]
            self.exits[count], self.faces[count] = 4 * monster + self.side_out[way], face
            count += 1
            again = self.met[face & SLOT_MASK] >> 1 == monster
            self.met[face & SLOT_MASK] = monster << 1 | again
            least_face, meets_twice = min(least_face, face), meets_twice | again
        self.meets_twice, self.sees_treasure = meets_twice, least_face < self.contours.sighted
        return count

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
        """Find the exit through whose reverse the contour from exit `leaving` comes back.

        An exit's reverse is on the face of the exit after it.
        """
        face = self.faces[leaving]
        if not self.met[face & SLOT_MASK] & 1:
            return (leaving if leaving else count) - 1
        first, before = self.contours.number[self.exits[leaving]], count - 1
        found, nearest = 0, 1 << 30
        for place in range(count):
            if self.faces[place] == face:
                last = self.contours.number[self._reverse(self.exits[before])]
                further = (last - first) & 0x3FFFFFFF  # cyclic, since numbers are below 2**30
                if further < nearest:
                    found, nearest = before, further
            before = place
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
