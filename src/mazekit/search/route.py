"""A route through a maze."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise, repeat
from typing import Any, Generic, Literal, NamedTuple, overload

from mazekit._kernels.buffers import Floats
from mazekit._kernels.search.steps import write_cells
from mazekit.drawable import Drawable
from mazekit.field import NO_COSTS, LengthT
from mazekit.grid import STEPS, Cell, Direction, byte_table, manhattan
from mazekit.maze import Maze

# In the order of STEPS.
_DIAGONALS = ("north-east", "south-east", "south-west", "north-west")
_NAMES = (*(direction.name.lower() for direction in Direction), *_DIAGONALS)
_CHANGES = [byte_table({n: step[axis] % 256 for n, step in enumerate(STEPS)}) for axis in (0, 1)]


# Stored pickles name this module, this class and its four attributes.
class Route(Sequence[Cell], Drawable, Generic[LengthT]):
    """The cells from a start to a goal, both included. They are built only when asked for."""

    _costs = NO_COSTS  # for drawing; laid out like the tiles, and not pickled

    def __init__(
        self,
        _maze: Maze,
        _start: Cell,
        _steps: bytes,
        _length: LengthT,
        _costs: Floats = NO_COSTS,
        /,
    ) -> None:
        self._maze = _maze
        self._start = _start
        self._steps = _steps  # each the number of a direction
        self._length = _length
        self._costs = _costs

    @property
    def length(self) -> LengthT:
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
        cells: Any = numpy.empty((len(self._steps) + 1, 2), numpy.intc)
        write_cells(self._steps, *self._start, cells)
        return cells if dtype is None else cells.astype(dtype, copy=False)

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

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_costs"}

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
