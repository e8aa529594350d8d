"""A number for each cell of a maze."""

import sys
from array import array
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, TypeVar

from mazekit.drawable import Drawable
from mazekit.grid import CellLike, cell_inside
from mazekit.maze import Maze

NO_VALUE = -1

# An int, unless diagonals or costs make it a float. Type checkers take this for either.
Length: TypeAlias = int | Any
Kind: TypeAlias = Literal["distances", "flow", "hauls"]

if TYPE_CHECKING:  # Python's own TypeVar takes a default only from 3.13
    import typing_extensions

    # What a result's lengths are. An annotation that does not say, such as `Field`, takes either.
    LengthT = typing_extensions.TypeVar("LengthT", bound=float, covariant=True, default=Length)
else:
    LengthT = TypeVar("LengthT")

NO_COSTS: "memoryview[float]" = memoryview(array("d"))  # to a kernel, every cell then costs 1


class Field(Drawable, Generic[LengthT]):
    """A number for each cell: `field[row, col]` is an int, or None where there is no value.

    `numpy.asarray(field)` shares the field's memory: int32, shaped (rows, cols), -1 for None.
    Distances over diagonals or costs are floats, and float64.
    """

    __slots__ = ("_costs", "_kind", "_maze", "_no_value", "_values")
    __iter__ = None  # or Python would try field[0], field[1], ...

    def __init__(self, _maze: Maze, _kind: Kind, _values: memoryview, /) -> None:
        self._maze = _maze
        self._kind = _kind
        self._values = _values
        self._no_value: float = NO_VALUE
        self._costs = NO_COSTS

    @property
    def rows(self) -> int:
        return self._maze.rows

    @property
    def cols(self) -> int:
        return self._maze.cols

    def __getitem__(self, cell: CellLike) -> Length | None:
        row, col = cell_inside(cell, self.rows, self.cols)
        value = self._values[row * self.cols + col]
        return None if value == NO_VALUE else value

    def tolist(self) -> list[list[Length | None]]:
        """Build the rows as lists, with None where there is no value."""
        firsts = range(0, len(self._values), self.cols)
        rows = (self._values[first : first + self.cols] for first in firsts)
        return [[None if value == NO_VALUE else value for value in row] for row in rows]

    @property
    def __array_interface__(self) -> dict[str, Any]:
        order = "<" if sys.byteorder == "little" else ">"
        typestr = order + ("f8" if self._values.format == "d" else "i4")
        shape = (self.rows, self.cols)
        return {"version": 3, "shape": shape, "typestr": typestr, "data": self._values}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Field):
            return NotImplemented
        return self.cols == other.cols and self._values == other._values

    def __reduce__(self) -> tuple[Any, ...]:
        values = array(self._values.format, self._values.tobytes())
        return _unpickle, (self._maze, self._kind, values)

    def __repr__(self) -> str:
        return f"<Field of {self._kind}, {self.rows}x{self.cols}>"


def _unpickle(maze: Maze, kind: Kind, values: "array[int]") -> Field:
    """Stored pickles name this function, so it keeps its name and its module."""
    return Field(maze, kind, memoryview(values))
