"""Shrinking a maze to a small one that a program still gets wrong.

This is delta debugging (Zeller and Hildebrandt, 2002): take away large parts first, then smaller
ones, and keep each cut after which the program is still wrong. Its cost is the program's runs.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import product

from mazekit.errors import MazeError
from mazekit.formats.registry import FORMATS
from mazekit.formats.writer import dumps
from mazekit.grid import WALL, Cell, manhattan
from mazekit.judge.problem import Problem
from mazekit.judge.sketch import Sketch, cells_with, marked, maze_of, sketch_of, walled
from mazekit.judge.suite import make_suite
from mazekit.maze import Maze

MAX_CALLS = 150
_SMALL = 9  # the side of a maze that can be followed by hand
_MONSTER, _TREASURE = "m", "123456789"


def shrink(
    problem: Problem, maze: Maze, is_wrong: Callable[[Maze], bool], max_calls: int = MAX_CALLS
) -> Maze:
    """Find a small legal maze for which `is_wrong` holds, as it does for `maze`.

    It asks at most `max_calls` times, and never twice about one maze.
    """
    shrinker = Shrinker(problem, maze, is_wrong, max_calls)
    with suppress(OutOfCallsError):
        shrinker.cut_lines()
        if shrinker.is_large():
            shrinker.try_small_cases()
        while shrinker.cut_lines() or shrinker.simplify():
            pass
    return shrinker.maze


class OutOfCallsError(Exception):
    """The program has been run often enough."""


class Shrinker:
    """Holds the smallest wrong maze so far. Each method says whether it found a smaller one."""

    def __init__(
        self, problem: Problem, maze: Maze, is_wrong: Callable[[Maze], bool], calls: int
    ) -> None:
        self.problem, self.is_wrong, self.calls_left = problem, is_wrong, calls
        self.maze, self.sketch = maze, sketch_of(maze, problem.format)
        self.tried = {tuple(self.sketch)}
        glyphs = FORMATS[problem.format].glyphs
        self.wall, self.floor = glyphs.tiles[WALL], glyphs.floor
        self.ends = [end for end in (glyphs.start, glyphs.goal) if end != glyphs.floor]

    def size(self) -> tuple[int, int]:
        return self.maze.rows, self.maze.cols

    def is_large(self) -> bool:
        return max(self.size()) > _SMALL

    def cut_lines(self) -> bool:
        """Take out bands of rows and of columns, from half the maze wide down to one line."""
        before, width = self.size(), max(self.size()) // 2
        while width:
            if not any(map(self._adopt, self._without_bands(width))):
                width //= 2
            width = min(width, max(self.size()) // 2)
        return self.size() != before

    def try_small_cases(self) -> bool:
        """Cutting stalls if the fault needs the whole maze, yet a small case may show it too."""
        cases = make_suite(self.problem, max_size=_SMALL)
        return any(self._adopt(sketch_of(case.maze, self.problem.format)) for case in cases)

    def simplify(self) -> bool:
        """Clear away treasure and monsters, and wall up floor, in ever smaller batches."""
        before = self.sketch
        for old, new in ((_MONSTER + _TREASURE, self.floor), (self.floor, self.wall)):
            cells = [cell for cell in cells_with(self.sketch, old) if cell.row]
            batch = (len(cells) + 1) // 2
            while batch:
                for first in range(0, len(cells), batch):
                    self._adopt(marked(self.sketch, cells[first : first + batch], new))
                cells = [cell for cell in cells if self.sketch[cell.row][cell.col] in old]
                batch //= 2
        return self.sketch != before

    def _without_bands(self, width: int) -> Iterator[Sketch]:
        rows, cols = (range(1, side - 1) for side in self.size())
        cuts = [(kept, list(cols)) for kept in self._kept(rows, width)]
        cuts += [(list(rows), kept) for kept in self._kept(cols, width)]
        return (self._part(*cut) for cut in cuts)

    def _kept(self, lines: range, width: int) -> list[list[int]]:
        """List what is left by each cut. The two ends come first, since they break no corridor."""
        if len(lines) - width + 2 < self.problem.smallest_side:
            return []
        last = len(lines) - width
        firsts = [last, *range(0, last, width)][: 4 if self.is_large() else None]
        return [[*lines[:first], *lines[first + width :]] for first in firsts]

    def _part(self, rows: list[int], cols: list[int]) -> Sketch:
        """Keep these rows and columns inside a new wall, and mend what the cut took away."""
        part = walled(["".join(self.sketch[row][col] for col in cols) for row in rows], self.wall)
        for end in self.ends:
            if not any(end in row for row in part):
                row, col = cells_with(self.sketch, end)[0]
                old = Cell(_new_line(row, rows), _new_line(col, cols))
                part = self._with_end(part, end, old)
        if self.problem.has_exit:
            gap = _new_line(self.sketch[0].find(self.floor), cols)
            part = marked(part, [(0, gap)], self.floor)
        return part

    def _with_end(self, part: Sketch, end: str, old: Cell) -> Sketch:
        """Put a start or a goal on the floor that is nearest to where it was."""
        free = cells_with(part, self.floor + _TREASURE) or [old]
        row, col = min(free, key=lambda cell: manhattan(cell, old))
        near = product(range(row - 1, row + 2), range(col - 1, col + 2))
        monsters = [(r, c) for r, c in near if part[r][c] == _MONSTER]
        return marked(marked(part, monsters, self.floor), [(row, col)], end)

    def _adopt(self, sketch: Sketch) -> bool:
        """Keep a maze if it is new, legal and wrong."""
        if tuple(sketch) in self.tried:
            return False
        self.tried.add(tuple(sketch))
        if (maze := _legal_maze(self.problem, sketch)) is None:
            return False
        if self.calls_left <= 0:
            raise OutOfCallsError
        self.calls_left -= 1
        if not self.is_wrong(maze):
            return False
        self.maze, self.sketch = maze, sketch
        return True


def _new_line(line: int, kept: Iterable[int]) -> int:
    """Give the new number of the kept line that is nearest to an old one."""
    return min(enumerate(kept, 1), key=lambda pair: abs(pair[1] - line))[0]


def _legal_maze(problem: Problem, sketch: Sketch) -> Maze | None:
    try:
        maze = maze_of(sketch, problem.format, problem.has_exit)
        dumps(maze, problem.format)  # raises if it breaks a rule of the format
        problem.validate(maze)
    except MazeError:
        return None
    return maze if problem.solve(maze) else None
