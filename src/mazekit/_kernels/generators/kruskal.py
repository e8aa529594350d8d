"""Carving a perfect maze as the lightest tree over random weights, after Kruskal."""

from mazekit._kernels.buffers import zeros
from mazekit._kernels.generators.lattice import DOOR
from mazekit._kernels.splitmix64 import SplitMix64
from mazekit.grid import FLOOR

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil

# Doors of one weight are taken in row order. With so few weights that sweeps through memory, where
# a full shuffle would miss the cache at every door of a large maze.
WEIGHTS = 48


class Kruskal:
    """Joins the rooms of a lattice, in which some doors may be open already.

    Rooms are numbered in row order. Door `2 * room` leads east, and `2 * room + 1` south.
    """

    def __init__(self, tiles: bytearray, stride: int, room_rows: int, room_cols: int) -> None:
        self.tiles = tiles
        self.stride = stride
        self.room_cols = room_cols
        # A union-find forest: 1 more than a room's parent, or minus its rank if it is a root.
        self.links = zeros(room_rows * room_cols)
        self.doors = zeros(2 * room_rows * room_cols)
        self.weights = bytearray(len(self.doors))
        self.next_place = zeros(WEIGHTS + 1)

    def join_rooms(self, rng: SplitMix64) -> None:
        """Open each shut door, lightest first, unless there is a way round it already."""
        with nogil:
            self._weigh_doors(rng)
            self._sort_doors()
            for place in range(self.next_place[0], len(self.doors)):
                if self._join(self.doors[place]):
                    self.tiles[self._tile_of(self.doors[place])] = FLOOR

    def _weigh_doors(self, rng: SplitMix64) -> None:
        """Give each shut door a random weight from 1 up, and join the rooms of the open ones."""
        for door in range(len(self.doors)):
            tile = self.tiles[self._tile_of(door)]
            if tile == DOOR:
                self.weights[door] = 1 + rng.below(WEIGHTS - 1)
            elif tile == FLOOR:
                self._join(door)

    def _sort_doors(self) -> None:
        """A counting sort. It leaves each `next_place` just past the doors of that weight."""
        for door in range(len(self.doors)):
            self.next_place[self.weights[door] + 1] += 1
        for weight in range(WEIGHTS):
            self.next_place[weight + 1] += self.next_place[weight]
        for door in range(len(self.doors)):
            self.doors[self.next_place[self.weights[door]]] = door
            self.next_place[self.weights[door]] += 1

    def _tile_of(self, door: int) -> int:
        row, col = (door >> 1) // self.room_cols, (door >> 1) % self.room_cols
        return (2 * row + 2) * self.stride + 2 * col + 2 + (self.stride if door & 1 else 1)

    def _beyond(self, door: int) -> int:
        return (door >> 1) + 1 + (door & 1) * (self.room_cols - 1)

    def _join(self, door: int) -> bool:
        """Unite the rooms on either side of a door, and say whether they were apart."""
        one, other = self._root(door >> 1), self._root(self._beyond(door))
        if one == other:
            return False
        if self.links[one] > self.links[other]:
            one, other = other, one
        self.links[one] -= self.links[one] == self.links[other]
        self.links[other] = one + 1
        return True

    def _root(self, room: int) -> int:
        while self.links[room] > 0:
            parent = self.links[room] - 1
            if self.links[parent] > 0:
                self.links[room] = self.links[parent]  # shorten the way for next time
            room = parent
        return room
