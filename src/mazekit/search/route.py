"""A route through a maze."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import overload

from mazekit.grid import Cell, Direction

_DIRECTIONS = tuple(Direction)
_STEPS = tuple(direction.value for direction in Direction)


class Route(Sequence[Cell]):
    """The cells from a start to a goal, both included. They are built only when asked for."""

    def __init__(self, _start: Cell, _steps: bytes, /) -> None:
        self._start = _start
        self._steps = _steps  # each the number of a Direction

    @property
    def length(self) -> int:
        """The number of steps, which is one less than the number of cells."""
        return len(self._steps)

    @property
    def directions(self) -> list[Direction]:
        """The direction of each step."""
        return [_DIRECTIONS[step] for step in self._steps]

    def __iter__(self) -> Iterator[Cell]:
        row, col = self._start
        yield self._start
        for step in self._steps:
            down, right = _STEPS[step]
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
