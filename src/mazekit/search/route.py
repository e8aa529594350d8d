"""A route through a maze."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import overload

from mazekit.drawable import Drawable
from mazekit.field import Length
from mazekit.grid import Cell, Direction
from mazekit.maze import Maze

# In the order in which the kernels number them.
_DIAGONALS = {
    "north-east": (-1, 1),
    "south-east": (1, 1),
    "south-west": (1, -1),
    "north-west": (-1, -1),
}
_NAMES = (*(direction.name.lower() for direction in Direction), *_DIAGONALS)
STEPS = (*(direction.value for direction in Direction), *_DIAGONALS.values())


class Route(Sequence[Cell], Drawable):
    """The cells from a start to a goal, both included. They are built only when asked for."""

    def __init__(self, _maze: Maze, _start: Cell, _steps: bytes, _length: Length, /) -> None:
        self._maze = _maze
        self._start = _start
        self._steps = _steps  # each the number of a direction
        self._length = _length

    @property
    def length(self) -> Length:
        """The number of steps. With diagonals or costs it is their total cost, a float."""
        return self._length

    @property
    def directions(self) -> list[str]:
        """The way that each step goes, such as "north"."""
        return [_NAMES[step] for step in self._steps]

    def __iter__(self) -> Iterator[Cell]:
        row, col = self._start
        yield self._start
        for step in self._steps:
            down, right = STEPS[step]
            row, col = row + down, col + right
            yield Cell(row, col)

    @cached_property
    def _cells(self) -> list[Cell]:
        return list(self)

    @overload
    def __getitem__(self, place: int) -> Cell: ...
    @overload
    def __getitem__(self, place: slice) -> list[Cell]: ...
    def __getitem__(self, place: int | slice) -> Cell | list[Cell]:
        return self._cells[place]

    def __len__(self) -> int:
        return len(self._steps) + 1

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return (self._start, self._steps) == (other._start, other._steps)

    def __hash__(self) -> int:
        return hash((self._start, self._steps))

    def __repr__(self) -> str:
        return f"<Route from {self._start}, length {self.length}>"


def route_through(maze: Maze, cells: Sequence[Cell]) -> Route:
    """Make a route from its cells, each of which is next to the one before."""
    steps = ((row - last.row, col - last.col) for last, (row, col) in pairwise(cells))
    return Route(maze, cells[0], bytes(map(STEPS.index, steps)), len(cells) - 1)
