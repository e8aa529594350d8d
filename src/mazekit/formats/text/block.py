"""Extracting the block of rows from the lines around it.

Spaces are floor in some formats, so nothing is trimmed by the line. A margin is cut along the wall
round the maze, and a maze with no such wall is taken as it stands.
"""

import re
from collections.abc import Iterable
from itertools import accumulate, pairwise

from mazekit.errors import MazeError
from mazekit.formats.symbols import ALPHABETS
from mazekit.formats.text.grid import SEVERAL_MAZES, TextGrid, indent_of, most_common, ragged_error
from mazekit.formats.text.lines import BLANK, NOTE, ROW, Layout, is_prose, is_rule, is_solved_copy
from mazekit.grid import require_size


def extract_grid(lines: list[str], sample: list[str], symbols: Iterable[str] = ()) -> TextGrid:
    """Find the grid in `lines`. `symbols` are those that the caller knows to be tiles."""
    return _Block(lines, Layout(sample, symbols)).grid()


class _Block:
    """The longest run of rows that no note interrupts. `rows` holds their lines' indexes."""

    def __init__(self, lines: list[str], layout: Layout) -> None:
        self.lines, self.layout = lines, layout
        self.warnings: list[str] = []
        # Equal lines are looked at once, which keeps a maze of very many short rows quick.
        cells = {line: layout.cells(line) for line in set(lines)}
        kinds = {line: layout.classify(line, cells[line]) for line in cells}
        self.cells = list(map(cells.__getitem__, lines))
        self.kinds = "".join(map(kinds.__getitem__, lines))
        if ROW not in self.kinds:
            raise MazeError("this text is not a maze in any format that mazekit reads")
        start, stop = max(runs := self._runs(), key=lambda run: self.kinds.count(ROW, *run))
        first, last = self.kinds.index(ROW, start), self.kinds.rindex(ROW, 0, stop) + 1
        self.rows = self._filled(first, last)
        while len(self.rows) > 1 and (self._is_heading() or self._is_underline()):
            del self.rows[0]
        runs.remove((start, stop))
        for run in (*runs, (start, first), (last, stop)):
            if dropped := self._filled(*run):
                self._check_dropped(dropped)

    def _runs(self) -> list[tuple[int, int]]:
        starts = accumulate((len(run) + 1 for run in self.kinds.split(NOTE)), initial=0)
        return [(a, b - 1) for a, b in pairwise(starts) if self.kinds[a : b - 1].strip()]

    def _filled(self, start: int, stop: int) -> list[int]:
        return [at for at, kind in enumerate(self.kinds[start:stop], start) if kind != BLANK]

    def _is_wall(self, index: int) -> bool:
        row = self.cells[index].strip()
        gaps = len(row) - sum(map(row.count, self.layout.walls))
        return gaps <= min(len(row) / 3, max(2, len(row) / 10))

    def _is_heading(self) -> bool:
        """Say whether the first row is like `## Maze ##`, and is not needed as the top wall."""
        first, second = self.rows[:2]
        line = self.lines[first].strip()
        marks = line.replace(" ", "") if self.layout.has_spaces else line
        if self.layout.known.issuperset(marks) or not re.fullmatch(r"#+ [^\W_][^=]*", line):
            return False
        if not self.layout.walls and self.layout.fits(self.lines[first]):
            self.warnings.append(f"line {first + 1} is read as a heading, and not as a row")
        return not self.layout.walls or self._is_wall(second)

    def _is_underline(self) -> bool:
        """Say whether the first row is a rule under a title, which the maze can do without."""
        first, second = self.rows[:2]
        line, below = self.lines[first].strip(), self.cells[second].strip()
        has_title = self.kinds[:first].rstrip().endswith(NOTE)
        if not has_title or line[0] not in "#=-~_*" or line.strip(line[0]):
            return False
        if line[0] not in self.layout.known and line[0] not in self.cells[self.rows[-1]]:
            return True
        is_over_wall = bool(self.layout.walls) and not below.strip(line[0])
        is_box = line in map(str.strip, self.lines[max(0, first - 8) : first])
        is_apart = second > first + 1 and self.rows[2:3] == [second + 1]
        if is_over_wall and (is_box or is_apart or abs(len(line) - len(below)) > 1):
            return True
        title = self.lines[first - 1].strip()
        is_as_long = len(line) == len(title) and not title.replace(" ", "").isdigit()  # a size
        if not is_as_long or (self.layout.fits(self.cells[first]) and not is_over_wall):
            return False
        self.warnings.append(f"line {first + 1} is read as an underline, and not as a row")
        return True

    def _check_dropped(self, dropped: list[int]) -> None:
        """Refuse or warn of lines that are like rows, but are not in the block."""
        layout, is_above = self.layout, dropped[0] < self.rows[0]
        texts = [self.cells[at].strip() for at in dropped]
        is_closed = self._is_wall(self.rows[0 if is_above else -1])
        is_decoration = len(texts) < 3 and all(map(is_rule, texts)) and (is_closed or texts[0][2:])
        following = self.kinds[dropped[-1] + 1 :][:9].lstrip()
        tops_a_note = following.startswith(NOTE) and len(texts[0]) != layout.width
        if is_decoration and (is_closed or tops_a_note or texts[0][0] not in layout.known):
            return
        is_copy = is_closed and not is_above and len(texts) == len(self.rows)
        if is_copy and is_solved_copy([self.cells[at].strip() for at in self.rows], texts):
            self.warnings.append(f"the solved copy from line {dropped[0] + 1} is skipped")
            return
        rows = [at for at in dropped if self.kinds[at] == ROW and not is_prose(self.cells[at])]
        if len(rows) > 1 or (len(texts) > 2 and min(map(len, texts)) == max(map(len, texts)) > 4):
            raise MazeError(SEVERAL_MAZES, line=max(dropped[0], self.rows[0]) + 1)
        if rows and (not is_closed or layout.fits(layout.splitter.split(self.lines[rows[0]]))):
            note = self.kinds.index(NOTE, min(rows[0], self.rows[-1]))
            cause = f"{self.lines[note].strip()[:40]!r} is not a row of the maze, but is among them"
            raise MazeError(cause, line=note + 1, column=indent_of(self.lines[note]) + 1)
        if not is_closed and texts[0][0] in layout.walls and not layout.walls.isdigit():
            raise ragged_error(len(texts[0]), layout.width, dropped[0] + 1, None)
        if not is_closed or layout.width in map(len, texts):
            self.warnings.append(f"line {dropped[0] + 1} is read as a note, and not as a row")

    def grid(self) -> TextGrid:
        breaks, whole = self._breaks(), self._with_blank_rows()
        blanks = [at for at in sorted({*whole} - {*self.rows}) if self.rows[0] < at < self.rows[-1]]
        is_walled = self._is_walled(skips_floor=bool(blanks and breaks))
        if is_walled or not self._is_margin_floor(whole):
            if blanks and breaks:
                self.warnings.append(f"line {blanks[0] + 1} is skipped as blank, not read as floor")
            self._check_breaks(breaks, is_walled)
            indents = (indent_of(row) for row in {self.cells[at] for at in self.rows})
            left = self.layout.indent if self.layout.walls else min(indents)
            return self._cut(left, self.layout.edge)
        return self._as_it_stands(whole[0], whole[-1] + 1)

    def _as_it_stands(self, start: int, stop: int) -> TextGrid:
        """Take every line that is not empty for a row. In `cs50`, a row of floor may be empty."""
        self.rows = [at for at in range(start, stop) if self.lines[at]]
        has_short_rows = self.layout.nearest_format == "cs50"
        if has_short_rows and (breaks := self._breaks()):
            number = self.rows[breaks[0] - 1] + 2
            self.warnings.append(f"line {number} is empty, and is read as a row of floor")
            self.rows = list(range(start, stop))
        self._check_breaks(self._breaks(), is_walled=False)
        for at in range(max(0, start - 1), min(stop + 1, len(self.lines))):
            is_cut = self.layout.splitter.split(self.lines[at]) != self.cells[at]
            if is_cut and (start <= at < stop or not self.cells[at]):
                cause = "words beside a row; with no wall round the maze, put them above or below"
                raise MazeError(cause, line=at + 1, column=len(self.cells[at]) + 1)
        lengths, top = [len(self.cells[at]) for at in self.rows], self.cells[start]
        tabs = len(top) - len(top.lstrip("\t"))
        return self._cut(tabs, max(lengths) if has_short_rows else most_common(lengths))

    def _breaks(self) -> list[int]:
        """Give the rank of each row that follows a blank line, unless every row does."""
        ranks = [rank for rank, (a, b) in enumerate(pairwise(self.rows), 1) if b > a + 1]
        return ranks if len(ranks) < len(self.rows) - 1 else []

    def _with_blank_rows(self) -> list[int]:
        """List the rows, and the lines of spaces among and around them that are as wide."""
        width = most_common([len(self.cells[at]) for at in self.rows[:100]])
        if not (blanks := {row for row in set(self.cells) if len(row) == width and row.isspace()}):
            return self.rows
        start = len(self.kinds[: self.rows[0]].rstrip(BLANK))
        stop = len(self.kinds) - len(self.kinds[self.rows[-1] + 1 :].lstrip(BLANK))
        return sorted({*self.rows, *(at for at in range(start, stop) if self.cells[at] in blanks)})

    def _is_walled(self, skips_floor: bool) -> bool:
        """Say whether a wall runs round the rows, with few gaps and nothing outside it."""
        left, right, walls = self.layout.indent, self.layout.edge, self.layout.walls
        rows = [self.cells[at] for at in self.rows]
        if not walls or any(row[:left].strip() or row[right:].strip() for row in set(rows)):
            return False
        top, bottom = rows[0][left:right], rows[-1][left:right]
        sides = "".join([row[left : left + 1] + row[right - 1 : right] for row in rows[1:-1]])
        length = 2 * (right - left + len(rows) - 2)
        gaps = length - sum(map((top + bottom + sides).count, walls))
        if skips_floor:  # a blank line as wide as the rows is floor, unless the wall is whole
            return gaps <= (" " in top.strip())
        has_ends = all(2 * sum(map(row.count, walls)) > len(row) for row in (top, bottom))
        return has_ends and gaps <= max(2, length / 5)

    def _is_margin_floor(self, whole: list[int]) -> bool:
        """Spaces around the rows are floor if others are, or if a named format could mean them."""
        rows, name = {self.cells[at] for at in whole}, self.layout.nearest_format
        is_named = " " in ALPHABETS[name] and all(map(ALPHABETS[name].issuperset, rows))
        is_named = is_named and not self.layout.splitter.separator
        if len(set(map(len, rows))) == 1 or (name == "cs50" and is_named):
            return is_named or self.layout.has_spaces
        return self.layout.has_spaces and not self.layout.walls

    def _check_breaks(self, breaks: list[int], is_walled: bool) -> None:
        """A blank line may stand between two mazes. It surely does if a wall closes each."""
        for (start, rank), (_, stop) in pairwise(pairwise([0, *breaks, len(self.rows)])):
            above, below = self.rows[rank - 1 : rank + 1]
            fewest = min(rank - start, stop - rank)
            is_closed = self._is_wall(above) and self._is_wall(below)
            if fewest > 2 and is_walled and is_closed and self.layout.walls != "0":
                raise MazeError(SEVERAL_MAZES, line=below + 1)
            if fewest > 1 and (is_closed or not is_walled):
                self.warnings.append(f"there may be two mazes, the second from line {below + 1}")
                return

    def _cut(self, left: int, right: int) -> TextGrid:
        """Cut out the columns from `left`. Rows that do not end at `right` are padded."""
        layout, lines, indexes = self.layout, self.lines, self.rows

        def locate(cell: tuple[int, int]) -> tuple[int, int]:
            at = indexes[cell[0]]
            return at + 1, layout.splitter.column(lines[at], left + cell[1])

        rows, ragged = [self.cells[at] for at in indexes], None
        stop = max(right, *(len(row.rstrip()) for row in set(rows)))
        require_size(len(rows), stop - left)
        for row in dict.fromkeys(rows):
            if row[:left].strip():
                line, column = locate((rows.index(row), indent_of(row) - left))
                cause = f"ragged rows: this one begins left of column {left + 1}, the others' first"
                raise MazeError(cause, line=line, column=column)
            if not ragged and not len(row.rstrip()) <= right <= len(row):
                width = max(len(row.rstrip()), min(len(row), right)) - left
                place = locate((rows.index(row), min(width, right - left)))
                ragged = ragged_error(width, right - left, *place)
        text = "".join([row[left:stop].ljust(stop - left) for row in rows])
        heading = [(n, line) for n, line in enumerate(lines[: indexes[0]], 1) if line.strip()]
        found = TextGrid(text, stop - left, locate, layout.splitter.codes.names, self.warnings)
        return found._replace(ragged=ragged, heading=heading, is_walled=bool(layout.walls))
