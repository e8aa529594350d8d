"""Recognising a mistake in a distances program by the pattern of its wrong numbers."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, combinations, product

from mazekit.grid import Cell, Direction, manhattan
from mazekit.maze import Maze, start_of

WALL_MARK = -1

_SIDES = tuple(direction.value for direction in Direction)
_CORNERS = tuple(product((-1, 1), repeat=2))


def wrong_shapes(maze: Maze, expected: list[int], actual: list[int]) -> list[str]:
    """Explain a table with too many numbers or too few."""
    rows, cols = maze.rows, maze.cols
    table = [expected[first : first + cols] for first in range(0, len(expected), cols)]
    shapes = {
        "the last row is missing": actual == expected[:-cols],
        "the last column is missing": actual == [n for row in table for n in row[:-1]],
        "the border is left out": len(actual) == (rows - 2) * (cols - 2),
        "the size is printed before the table": actual == [rows, cols, *expected],
        "the end of a line is read as a cell": len(actual) == rows * (cols + 1),
        "something is printed after the table": actual[: len(expected)] == expected,
    }
    return [mistake for mistake, fits in shapes.items() if fits]


class Tables:
    """The expected and the actual numbers in row order, and the indexes where they differ."""

    def __init__(self, maze: Maze, expected: list[int], actual: list[int]) -> None:
        self.maze, self.expected, self.actual = maze, expected, actual
        self.unreached = len(expected) + 1
        self.wrong = [index for index, right in enumerate(expected) if right != actual[index]]
        self.reached = [
            index for index, right in enumerate(expected) if 0 <= right < self.unreached
        ]
        self.exits = [col for _, col in maze.goals]

    def at(self, cell: Cell) -> tuple[int, int]:
        index = cell.row * self.maze.cols + cell.col
        return self.expected[index], self.actual[index]

    def first_wrong(self) -> Cell:
        """Choose the wrong cell nearest the start, since the others tend to follow from it."""
        last = self.unreached + 1
        return self._cell(min(self.wrong, key=lambda index: self.expected[index] % (last + 1)))

    def likely_mistakes(self) -> list[str]:
        """Name the known mistakes that would print this table."""
        mistakes: dict[str, Callable[[], bool]] = {
            "row and column swapped": self._is_transposed,
            "walls not given as minus one": lambda: self._replaces(WALL_MARK),
            "wrong mark for floor out of reach": lambda: self._replaces(self.unreached),
            "steps counted from one": self._counts_from_one,
            "the start is reached again": self._overwrites_start,
            "the exit is never entered": self._skips_exit,
            "the search stops at the exit": self._stops_at_exit,
            "distances overflow a small integer": self._overflows,
            "measured from the exit, not the start": self._begins_at_exit,
            "walls ignored": self._ignores_walls,
            "diagonal steps": lambda: self._is_shortest_by(_SIDES + _CORNERS),
            "a direction is never tried": self._misses_a_direction,
            "depth-first distances": self._follows_some_route,
            "cells numbered in the order visited": self._counts_visits,
        }
        return [mistake for mistake, fits in mistakes.items() if fits()]

    def _cell(self, index: int) -> Cell:
        return Cell(*divmod(index, self.maze.cols))

    def _is_transposed(self) -> bool:
        cols = self.maze.cols
        return self.actual == list(chain(*(self.expected[col::cols] for col in range(cols))))

    def _replaces(self, mark: int) -> bool:
        """Say whether one other number stands wherever `mark` should, and all else is right."""
        pairs = {(self.expected[index], self.actual[index]) for index in self.wrong}
        is_everywhere = len(self.wrong) == self.expected.count(mark)
        if len(pairs) != 1 or not is_everywhere:
            return False
        right, given = pairs.pop()
        is_a_distance = 0 < given <= len(self.reached)
        return right == mark and not is_a_distance

    def _counts_from_one(self) -> bool:
        return all(self.actual[index] == self.expected[index] + 1 for index in self.reached)

    def _overwrites_start(self) -> bool:
        return [(self.expected[index], self.actual[index]) for index in self.wrong] == [(0, 2)]

    def _is_left_unreached(self, index: int) -> bool:
        was_reached = 0 < self.expected[index] < self.unreached
        return was_reached and not 0 < self.actual[index] < self.unreached

    def _skips_exit(self) -> bool:
        return self.wrong == self.exits and all(map(self._is_left_unreached, self.wrong))

    def _stops_at_exit(self) -> bool:
        """Such a search has every cell up to the exit's distance, less one, and none past it."""
        far = min((self.expected[index] for index in self.exits), default=self.unreached)
        beyond = (index for index in self.reached if self.expected[index] > far + 1)
        is_early = any(self.expected[index] < far for index in self.wrong)
        return not is_early and all(map(self._is_left_unreached, chain(self.wrong, beyond)))

    def _overflows(self) -> bool:
        pairs = ((self.expected[index], self.actual[index]) for index in self.wrong)
        return all(right > 127 and (right - given) % 256 == 0 for right, given in pairs)

    def _begins_at_exit(self) -> bool:
        start = start_of(self.maze)
        return self.at(start)[1] != 0 and [self.actual[index] for index in self.exits] == [0]

    def _ignores_walls(self) -> bool:
        start = start_of(self.maze)
        return all(self.actual[x] == manhattan(start, self._cell(x)) for x in self._floor())

    def _misses_a_direction(self) -> bool:
        return any(map(self._is_shortest_by, combinations(_SIDES, 3)))

    def _floor(self) -> Iterator[int]:
        """Yield the wrong indexes first, where a pattern that does not fit soon fails."""
        floor = (index for index, right in enumerate(self.expected) if right != WALL_MARK)
        return chain(self.wrong, floor)

    def _numbers_beside(self, index: int, steps: Iterable[tuple[int, ...]]) -> Iterator[int]:
        rows, cols = self.maze.rows, self.maze.cols
        row, col = divmod(index, cols)
        for down, right in steps:
            other = index + down * cols + right
            is_inside = 0 <= row + down < rows and 0 <= col + right < cols
            if is_inside and self.expected[other] != WALL_MARK:
                yield self.actual[other]

    def _is_shortest_by(self, steps: tuple[tuple[int, ...], ...]) -> bool:
        """Numbers are distances when each but the start's is one more than the least beside it."""

        def required(index: int) -> int:
            if self.expected[index] <= 0:
                return self.expected[index]
            least = min(self._numbers_beside(index, steps), default=self.unreached)
            return min(least + 1, self.unreached)

        return all(self.actual[index] == required(index) for index in self._floor())

    def _is_only_too_long(self) -> bool:
        return all(0 < self.expected[x] < self.actual[x] < self.unreached for x in self.wrong)

    def _follows_some_route(self) -> bool:
        """Say whether each number is the length of a real way to its cell."""
        return self._is_only_too_long() and all(
            self.actual[index] - 1 in self._numbers_beside(index, _SIDES) for index in self.wrong
        )

    def _counts_visits(self) -> bool:
        numbers = sorted(self.actual[index] for index in self.reached)
        return self._is_only_too_long() and numbers == list(range(len(numbers)))
