"""A route through a maze."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise, repeat
from typing import Any, Literal, NamedTuple, overload

from mazekit.drawable import Drawable
from mazekit.field import Length
from mazekit.grid import Cell, Direction, byte_table, manhattan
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
_CHANGES = [byte_table({n: step[axis] % 256 for n, step in enumerate(STEPS)}) for axis in (0, 1)]


# Stored pickles name this module, this class and its four attributes.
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
        rows, cols = (accumulate(self._changes(axis), initial=self._start[axis]) for axis in (0, 1))
        pairs = zip(rows, cols, strict=True)
        return map(tuple.__new__, repeat(Cell), pairs)  # `Cell(*pair)` would run Python for each

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """Give NumPy a new int32 array, with a `[row, col]` for each cell."""
        import numpy

        if copy is False:
            raise ValueError("a Route cannot become an array without a copy")
        cells = numpy.empty((2, len(self)), numpy.int32)
        for axis, line in enumerate(cells):
            line[0], line[1:] = self._start[axis], self._changes(axis)
            line.cumsum(out=line)
        return numpy.asarray(cells.T, dtype)

    def _changes(self, axis: int) -> memoryview:
        """Give what each step adds to the row, which is axis 0, or to the column."""
        return memoryview(self._steps.translate(_CHANGES[axis])).cast("b")

    @cached_property
    def _cells(self) -> list[Cell]:
        return list(self)

    @overload
    def __getitem__(self, index: int) -> Cell: ...
    @overload
    def __getitem__(self, index: slice) -> list[Cell]: ...
    def __getitem__(self, index: int | slice) -> Cell | list[Cell]:
        return self._cells[index]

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


class IllegalStep(NamedTuple):
    """Where a list of cells stops being a route from a maze's start to its goal."""

    kind: Literal["start", "gap", "wall", "goal"]  # a gap is a step to a cell not adjacent
    number: int  # of the step, counted from 1; 0 for "start"
    before: Cell  # for "start" and "goal", the same as `cell`
    cell: Cell


def first_illegal_step(maze: Maze, cells: Sequence[Cell]) -> IllegalStep | None:
    """Check one or more `cells` as a route of straight steps. Give None if they are one."""
    if cells[0] != maze.start:
        return IllegalStep("start", 0, cells[0], cells[0])
    for number, (before, cell) in enumerate(pairwise(cells), 1):
        if manhattan(before, cell) != 1:
            return IllegalStep("gap", number, before, cell)
        if not maze.is_open(cell):
            return IllegalStep("wall", number, before, cell)
    if cells[-1] != maze.goal:
        return IllegalStep("goal", len(cells) - 1, cells[-1], cells[-1])
    return None
