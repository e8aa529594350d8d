"""Random spanning trees: by depth-first search, and by Prim's, Wilson's and Kruskal's algorithms.

For n rooms, Wilson's takes O(n log n) expected time on a square grid, and the others about O(n).
"""

from mazekit._kernels.buffers import Ints, zeros
from mazekit._kernels.generators import DOOR, FRONTIER, UNCARVED
from mazekit._kernels.splitmix64 import SplitMix64
from mazekit.grid import FLOOR

from ..cython import nogil

# Kruskal's algorithm takes doors of equal weight in row order. With few weights it therefore reads
# memory in order, where a full shuffle would miss the cache at every door of a large maze.
WEIGHTS = 48


def backtrack(tiles: bytearray, offsets: Ints, first: int, stack: Ints, rng: SplitMix64) -> None:
    """Randomised depth-first search: go on to a random uncarved room, or back up if none."""
    with nogil:
        tiles[first] = FLOOR
        stack[0] = first
        depth = 1
        while depth:
            room = stack[depth - 1]
            uncarved, count = 0, 0
            for direction in range(4):
                is_uncarved = tiles[room + 2 * offsets[direction]] == UNCARVED
                # Appending 0 changes nothing, so the loop needs no branch.
                uncarved = _append_direction(uncarved, count, direction * is_uncarved)
                count += is_uncarved
            if count:
                step = offsets[_nth_direction(uncarved, rng.below(count))]
                tiles[room + step] = tiles[room + 2 * step] = FLOOR
                stack[depth] = room + 2 * step
                depth += 1
            else:
                depth -= 1


def prim(tiles: bytearray, offsets: Ints, first: int, frontier: Ints, rng: SplitMix64) -> None:
    """Randomised Prim's algorithm: join a random frontier room to a random carved neighbour."""
    with nogil:
        frontier[0] = first
        size = 1
        while size:
            index = rng.below(size)
            room = frontier[index]
            size -= 1
            frontier[index] = frontier[size]
            carved, count = 0, 0
            for direction in range(4):
                neighbour = room + 2 * offsets[direction]
                if tiles[neighbour] == FLOOR:
                    carved = _append_direction(carved, count, direction)
                    count += 1
                elif tiles[neighbour] == UNCARVED:
                    tiles[neighbour] = FRONTIER
                    frontier[size] = neighbour
                    size += 1
            tiles[room] = FLOOR
            if count:
                tiles[room + offsets[_nth_direction(carved, rng.below(count))]] = FLOOR


def _append_direction(directions: int, count: int, direction: int) -> int:
    """Add to a list of `count` directions that is packed into one integer, two bits each."""
    return directions | direction << 2 * count


def _nth_direction(directions: int, n: int) -> int:
    return directions >> 2 * n & 3


def wilson(tiles: bytearray, offsets: Ints, left_by: bytearray, rng: SplitMix64) -> None:
    """Wilson's algorithm (1996): carve a loop-erased random walk from each room to the tree."""
    with nogil:
        for first in range(len(tiles)):
            room = first
            while tiles[room] == UNCARVED:
                direction = rng.bits() & 3
                if tiles[room + offsets[direction]]:  # a door, not the border
                    left_by[room] = direction  # keeping only the last way out erases the loops
                    room += 2 * offsets[direction]
            room = first
            while tiles[room] == UNCARVED:
                step = offsets[left_by[room]]
                tiles[room] = tiles[room + step] = FLOOR
                room += 2 * step


class Kruskal:
    """Kruskal's algorithm (1956) over random weights. Some doors may be open already.

    Rooms are numbered in row order. Door `2 * room` leads east, and `2 * room + 1` south.
    """

    def __init__(self, tiles: bytearray, stride: int, room_rows: int, room_cols: int) -> None:
        self.tiles = tiles
        self.stride = stride
        self.room_cols = room_cols
        # A union-find forest: 1 more than a room's parent, or minus its rank if it is a root.
        self.parents = zeros(room_rows * room_cols)
        self.doors = zeros(2 * room_rows * room_cols)
        self.weights = bytearray(len(self.doors))
        self.next_index = zeros(WEIGHTS + 1)

    def join_rooms(self, rng: SplitMix64) -> None:
        """Open each shut door, lightest first, unless its rooms are connected already."""
        with nogil:
            self._weigh_doors(rng)
            self._sort_doors()
            for index in range(self.next_index[0], len(self.doors)):
                if self._union(self.doors[index]):
                    self.tiles[self._tile_of(self.doors[index])] = FLOOR

    def _weigh_doors(self, rng: SplitMix64) -> None:
        """Give each shut door a random weight from 1 up, and join the rooms of the open ones."""
        for door in range(len(self.doors)):
            tile = self.tiles[self._tile_of(door)]
            if tile == DOOR:
                self.weights[door] = 1 + rng.below(WEIGHTS - 1)
            elif tile == FLOOR:
                self._union(door)

    def _sort_doors(self) -> None:
        """A counting sort. It leaves each `next_index` just past the doors of that weight."""
        for door in range(len(self.doors)):
            self.next_index[self.weights[door] + 1] += 1
        for weight in range(WEIGHTS):
            self.next_index[weight + 1] += self.next_index[weight]
        for door in range(len(self.doors)):
            self.doors[self.next_index[self.weights[door]]] = door
            self.next_index[self.weights[door]] += 1

    def _tile_of(self, door: int) -> int:
        row, col = _room_of(door) // self.room_cols, _room_of(door) % self.room_cols
        return (
            (2 * row + 2) * self.stride + 2 * col + 2 + (self.stride if _leads_south(door) else 1)
        )

    def _room_beyond(self, door: int) -> int:
        return _room_of(door) + 1 + _leads_south(door) * (self.room_cols - 1)

    def _union(self, door: int) -> bool:
        """Union by rank of the rooms on either side of a door. Say whether they were apart."""
        one, other = self._find(_room_of(door)), self._find(self._room_beyond(door))
        if one == other:
            return False
        if self.parents[one] > self.parents[other]:
            one, other = other, one
        self.parents[one] -= self.parents[one] == self.parents[other]
        self.parents[other] = one + 1
        return True

    def _find(self, room: int) -> int:
        while self.parents[room] > 0:
            parent = self.parents[room] - 1
            if self.parents[parent] > 0:
                self.parents[room] = self.parents[
                    parent
                ]  # path splitting, to speed up the next find
            room = parent
        return room


def _room_of(door: int) -> int:
    return door >> 1


def _leads_south(door: int) -> int:
    return door & 1
