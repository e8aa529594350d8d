"""Cutting a maze down to a small one that a program still gets wrong.

The cuts follow delta debugging: take away large parts first, then smaller ones, and keep each cut
after which the program is still wrong.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import product

from mazekit.errors import MazeError
from mazekit.exploration.walking import manhattan
from mazekit.formats.writer import GLYPHS, dumps
from mazekit.grid import WALL, Cell
from mazekit.judge.cases import make_suite
from mazekit.judge.problems import FORMATS, answer_of, file_of, read_maze, rows_of
from mazekit.judge.sketch import Sketch, cells_with, marked, walled

MAX_CALLS = 150
_SMALL = 9  # the side of a maze that can be followed by hand


def shrink(
    problem: str, maze_file: bytes, is_wrong: Callable[[bytes], bool], max_calls: int = MAX_CALLS
) -> bytes:
    """Find a small legal maze file for which `is_wrong` holds, as it does for `maze_file`.

    It asks at most `max_calls` times, and never twice about one maze. If nothing smaller is wrong,
    the result is the same maze as a plain file.
    """
    shrinker = Shrinker(problem, maze_file, is_wrong, max_calls)
    with suppress(OutOfCallsError):
        shrinker.cut_lines()
        if shrinker.is_large():
            shrinker.try_small_cases()
        while shrinker.cut_lines() or shrinker.simplify():
            pass
    return file_of(problem, shrinker.sketch)


class OutOfCallsError(Exception):
    """The program has been run often enough."""


class Shrinker:
    """Holds the smallest wrong maze so far. Each method says whether it found a smaller one."""

    def __init__(
        self, problem: str, maze_file: bytes, is_wrong: Callable[[bytes], bool], calls: int
    ) -> None:
        self.problem, self.is_wrong, self.calls_left = problem, is_wrong, calls
        self.sketch = rows_of(problem, read_maze(problem, maze_file))
        self.tried = {file_of(problem, self.sketch)}
        glyphs = GLYPHS[FORMATS[problem]]
        self.wall, self.floor = glyphs.tiles[WALL], glyphs.floor
        self.ends = glyphs.start + (glyphs.goal if problem == "path" else "")
        self.least_side = 5 if problem == "monster" else 3  # what a program may count on

    def size(self) -> tuple[int, int]:
        return len(self.sketch), len(self.sketch[0])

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
        """Cutting can stall on a maze that needs all its parts, where another shows the fault."""
        cases = make_suite(self.problem, max_size=_SMALL)
        mazes = (read_maze(self.problem, case.input) for case in cases)
        return any(self._adopt(rows_of(self.problem, maze)) for maze in mazes)

    def simplify(self) -> bool:
        """Clear away treasure and monsters, and wall up floor, in ever smaller batches."""
        before = self.sketch
        for old, new in (("m123456789", self.floor), (self.floor, self.wall)):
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
        if len(lines) - width + 2 < self.least_side:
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
                part = self._with_end(part, end, Cell(_rank(row, rows), _rank(col, cols)))
        if self.problem == "distances":
            part = marked(part, [(0, _rank(self.sketch[0].find(" "), cols))], " ")
        return part

    def _with_end(self, part: Sketch, end: str, old: Cell) -> Sketch:
        """Put a start or a goal on the floor that is nearest to where it was."""
        places = cells_with(part, self.floor + "123456789") or [old]
        row, col = min(places, key=lambda cell: manhattan(cell, old))
        near = product(range(row - 1, row + 2), range(col - 1, col + 2))
        monsters = [(r, c) for r, c in near if part[r][c] == "m"]
        return marked(marked(part, monsters, self.floor), [(row, col)], end)

    def _adopt(self, sketch: Sketch) -> bool:
        """Keep a maze if it is new, legal and wrong."""
        file = file_of(self.problem, sketch)
        if file in self.tried:
            return False
        self.tried.add(file)
        if not _is_legal(self.problem, file):
            return False
        if self.calls_left <= 0:
            raise OutOfCallsError
        self.calls_left -= 1
        if not self.is_wrong(file):
            return False
        self.sketch = sketch
        return True


def _rank(line: int, kept: Iterable[int]) -> int:
    """Give the new number of the kept line that is nearest to an old one."""
    return min(enumerate(kept, 1), key=lambda pair: abs(pair[1] - line))[0]


def _is_legal(problem: str, file: bytes) -> bool:
    try:
        maze = read_maze(problem, file)
        is_plain = dumps(maze, FORMATS[problem]).encode() == file
    except MazeError:
        return False
    return is_plain and (problem != "monster" or bool(answer_of(problem, maze)))
