"""Finding a grid among lines of text: its separator, its rows and its columns.

The grid is the longest block of lines that are equally wide. Any other line is a row too, unless it
is surely text. Where a line or a margin could be read in two ways, the file is refused.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, groupby, pairwise
from math import inf

from mazekit.errors import AmbiguousReadingError, MazeError
from mazekit.formats.header import gives_size, indent_of, numbers_in
from mazekit.formats.legend import (
    SEPARATORS,
    Legend,
    choice,
    line_ranges,
    picked_lines,
    roles_of,
    runs_in,
)
from mazekit.formats.parsed import Request
from mazekit.formats.symbols import (
    Codes,
    SymbolGrid,
    is_number,
    most_common,
    plain_value,
    ragged_cause,
)
from mazekit.grid import require_size

SEVERAL_MAZES = "there are two mazes in this file, or more"
BOX_DRAWING = "".join(map(chr, range(0x2500, 0x2580)))
WALL_FAMILIES = ("bcBC", "+-|", BOX_DRAWING)  # symbols that make one wall together

Lines = list[int]  # by their indexes

_SAMPLE = 100  # lines
_ENOUGH = 400  # characters of a line, to judge it by
_CLEAN = 4  # symbols: a wall, a floor, a start and a goal
_ONLY_LETTERS = {code: " " for code in range(128) if not chr(code).isalpha()}
_END_LABELS = r"(?i)(start|in|entrance|entry)|(end|out|exit|finish|goal)"
_ROW_NUMBER = r" *([0-9]{1,9})[\s,;:|]+"
_HEADING = r"#+ (\w\w+|\d)( [\w#]+)*|#\d+"  # as in `## Maze 1` or `#1`
# The groups are the box's top, its symbol, an empty line of it, and the line below the box.
_TITLE_BOX = r"(?m)^(([#*=])\2+)\n(\2 +\2\n)?\2+ .*[A-Za-z][a-z]{2}.* \2+\n\3?\1\n(?=(\n*.+))"


class NoGridError(MazeError):
    """The text is prose, or a list, so that no option would make a maze of it."""


def sample_of(lines: Iterable[str]) -> list[str]:
    """Pick lines that are not blank: those at each end, and both odd and even ones between."""
    filled, some = list(filter(str.strip, lines)), _SAMPLE // 4
    between = filled[some : -some : len(filled) // (2 * some) | 1]
    return filled if len(filled) <= _SAMPLE else filled[:some] + between + filled[-some:]


def has_words(text: str) -> bool:
    """Say whether text looks like prose. A row may, so this never drops a line by itself."""
    text = text[-_ENOUGH:]
    if 1 in (text.count("="), text.count(":")) and len(text.strip()) > 2:
        return True
    words = set(text.translate(_ONLY_LETTERS).split())
    # A word seldom repeats its letters as a row does.
    return any(len(w) > 2 and 2 * len(set(w)) > len(w) + 1 and w.isalpha() for w in words)


def find_grid(lines: list[str], request: Request) -> SymbolGrid:
    """Find the rows. The legend's layout keys settle what the text leaves open."""
    legend = request.legend
    picked = picked_lines(legend, len(lines)) if "lines" in legend else None
    lines = lines if picked else _without_title_box(lines)
    sample = sample_of(map(lines.__getitem__, picked) if picked else lines)
    symbols = [*chain(*roles_of(legend).values()), *request.costs]
    separator = legend["separator"][-1] if "separator" in legend else _separator(sample, symbols)
    page = _Page(lines, sample, separator)
    grid = page.cut(picked or page.rows(), legend)
    if "margin" not in legend and lines[grid.lines[-1]].lstrip()[:1].isdigit():
        _refuse_row_numbers(lines, grid, is_split=bool(page.mark))
    if "separator" in legend:
        return grid
    indents = [indent_of(lines[at]) for at in grid.lines[:4]] if separator == "space" else []
    if indents[3:] and indents[:2] == indents[2:] != indents[2:][::-1] and not grid.names:
        cause = "every other row is indented, as in a maze of hexagons"
        readings = [choice("the cells are squares", separator=["space"])]
        raise AmbiguousReadingError(cause, readings, line=grid.lines[1] + 1)
    if separator != "none" or not _has_blank_columns(grid):
        return grid
    if (spaced := _Page(lines, sample, "alternate")).walls:
        ring = (narrow := spaced.cut(picked or spaced.rows(), legend)).ring()
        if sum(map(ring.count, spaced.walls)) >= min(0.75 * len(ring), len(ring) - 2):
            return narrow
    readings = [
        choice("the blank columns are floor", separator=["none"]),
        choice("the blank columns only separate the cells", separator=["alternate"]),
    ]
    raise AmbiguousReadingError("every other column is blank", readings, line=grid.lines[0] + 1)


def _refuse_row_numbers(lines: list[str], grid: SymbolGrid, is_split: bool) -> None:
    """Refuse a grid whose last rows begin with numbers that count up."""
    last = [it for at in grid.lines[-4:] if (it := re.match(_ROW_NUMBER, lines[at]))]
    steps = {int(below[1]) - int(above[1]) for above, below in pairwise(last)}
    if grid.cols > 4 and last[2:] and steps == {1} and 0 <= grid.rows - int(last[-1][1]) <= 2:
        rows = line_ranges([at for at in grid.lines if lines[at].lstrip()[:1].isdigit()])
        margin = [str(1 if is_split else last[-1].end())]
        readings = [choice("they are cut off", lines=rows, margin=margin)]
        readings.append(choice("they are cells", margin=["0"]))
        raise AmbiguousReadingError("the rows are numbered", readings, line=grid.lines[0] + 1)


def _without_title_box(lines: list[str]) -> list[str]:
    """Blank out a title in a box, unless the bottom of the box may be the top wall of the maze."""
    head = "\n".join(line.strip()[:_ENOUGH] for line in lines[:12])
    box = has_words(head[:200]) and re.search(_TITLE_BOX, head)
    if not box or (len(box[4]) == len(box[1]) and box[4][0] == box[2] and box[4] != box[1]):
        return lines
    first, stop = head.count("\n", 0, box.start()), head.count("\n", 0, box.end())
    return lines[:first] + [""] * (stop - first) + lines[stop:]


def _has_blank_columns(grid: SymbolGrid) -> bool:
    """Say whether every other column is blank, and there are too many symbols for it to be luck."""
    text, cols = grid.text, grid.cols
    first = 1 - indent_of(text) % cols % 2
    rows = (text[at + first : at + cols : 2] for at in range(0, len(text), cols))
    is_by_chance = len(text) - text.count(" ") < 3 and not (first and cols % 2)
    return cols > 2 and grid.rows > 1 and all(map(str.isspace, rows)) and not is_by_chance


def _is_uniform(text: str) -> bool:
    """Say whether a line is all one symbol, as a wall is, or the underline of a title."""
    return not text.strip().strip(text.strip()[:1])


def _is_numbers(line: str) -> bool:
    """Say whether a line is a few numbers, as a size, a date or coordinates are."""
    if (text := line.strip()).strip("0123456789 ,x-./()") or "  " in text or text[:1] in "x.":
        return False
    is_pair = len(text.split()) == 2 and len(text) > 3 and "," not in text
    is_short = len(text) < (5 if text.isdigit() else 12) and len(re.split("[ ,]+", text)) < 4
    return is_pair or text == "1." or (is_short and bool(text.strip("01 ,.x-")))


def _is_heading(line: str) -> bool:
    words = line[:80].lstrip("# ") if line[:1] == "#" else ""  # which spares most mazes the pattern
    return (words[:2].isalnum() or words[:1].isdigit()) and bool(re.fullmatch(_HEADING, line))


def _is_prose(line: str) -> bool:
    return has_words(line) or _is_numbers(line) or _is_heading(line)


def _vote(line: str) -> int:
    """Weigh a line as evidence of the rows' shape. Prose and underlines count for little."""
    line = line[:_ENOUGH]
    return min(len(line), 10) if _is_prose(line) else len(line) * (5 if _is_uniform(line) else 40)


def _separator(sample: list[str], symbols: list[str]) -> str:
    """Name the separator that splits most of the text into single symbols or numbers."""
    for name, mark in SEPARATORS.items():
        split = {line: _fields(line[:_ENOUGH], mark) for line in sample if mark in line.strip()}
        if not (rows := [line for line in sample if split.get(line)]):
            continue
        if _are_spaced(split, sample) if mark == " " else mark not in symbols:
            others = [line for line in sample if not split.get(line) and line.strip(mark + " ")]
            weight = sum(40 * len(row[:_ENOUGH]) if split[row][2:] else _vote(row) for row in rows)
            is_header = others and len(rows) == 1 and len(split[rows[0]]) == 2
            if not is_header and weight > sum(map(_vote, others)):
                return name
    return "none"


def _are_spaced(split: dict[str, list[str]], sample: list[str]) -> bool:
    """Spaces are floor, unless another symbol can be, and they are single or make even rows."""
    if not _has_own_floor(chain(*split.values())):
        return False
    agreeing = max(Counter(len(split[row]) for row in sample if split.get(row)).values())
    is_even = agreeing > max(0.8 * sum(not _is_prose(line) for line in sample), 2)
    return is_even or not any("  " in row.strip() for row in split if split[row])


def _fields(line: str, mark: str) -> list[str]:
    """List a line's fields that are not empty, if each is one symbol, a number or a boolean."""
    fields = line.split(None if mark == " " else mark)[: -1 if len(line) == _ENOUGH else None]
    names = {field: plain_value(field).lower() for field in {*fields}}
    if any(it[1:] and not is_number(it) and it not in ("true", "false") for it in names.values()):
        return []
    filled = [names[field] for field in fields if names[field] != " "]
    return [] if mark == "|" and len(fields) > len(filled) + 2 else filled  # bars are wall too


def _has_own_floor(symbols: Iterable[str]) -> bool:
    """Say whether there is a usual symbol for floor, or a second common one, besides the space."""
    counts = Counter(symbols)
    common = {s.lower() for s in counts if counts[s] > 1 and s.strip()} - {"c", "-", "|"}
    return len(common) > 1 or not counts.keys().isdisjoint(".0Oo_-")


def _has_note(cells: str, right: int) -> bool:
    """Say whether words stand beside a row that ends at `right`, and not as in `### Maze`."""
    note = cells[right:]
    if note[:1] != " " or not (note[1:2] == " " or {*note} & {*"=:<"}) or note.lstrip()[:1] == "=":
        return False
    row = cells[:right]
    return bool(row.strip()) and ("<-" in note or (row[-1] != " " and has_words(note)))


def _width(rows: list[tuple[str, str]]) -> int:
    """Give the column at which most of these lines' cells end, or a note beside them begins."""
    votes = Counter[tuple[int, int]]()  # for a range of columns, as trailing spaces may be cells
    for line, cells in rows:
        votes[len(cells.rstrip()), len(cells)] += _vote(line)
        ends = range(max(len(line) - 80, 1), len(line)) if line == cells and has_words(line) else ()
        votes.update({(end, end): _vote(line[:end]) for end in ends if _has_note(line, end)})
    totals = {at: sum(votes[a, b] for a, b in votes if a <= at <= b) for at in {*chain(*votes)}}
    return max(sorted(totals), key=totals.__getitem__)


class _Page:
    """The lines of a file, split into cells.

    `mark` is the character between cells, if there is one. The rows run from column `left` to
    `right`, and a line that ends there fits. `common` are the symbols that several rows have, and
    `walls` those of a wall down both sides, if there is one.
    """

    def __init__(self, lines: list[str], sample: list[str], separator: str) -> None:
        self.lines, self.codes = lines, Codes()
        self.mark, self.step = SEPARATORS.get(separator, ""), 1 + (separator == "alternate")
        self.offset = most_common(map(indent_of, sample or [""])) % self.step
        self.cells = lines if separator == "none" else [*map(self._split, lines)]
        self.filled = [at for at, cells in enumerate(self.cells) if cells.strip()]
        if not (split := [(line, row) for line in sample if (row := self._split(line)).strip()]):
            raise NoGridError("this is not a maze in any format: no lines of it form a grid")
        self.right = right = _width(split)
        rows = [row[:right] for _, row in split if self._fits(row)]
        counts = Counter(chain(*(set(row[: 4 * _ENOUGH].strip()) for row in rows)))
        self.symbols, self.is_clean = {*counts}, len(counts) <= _CLEAN
        self.common = {symbol for symbol in counts if counts[symbol] > 1 or not rows[1:]}
        first, self.left = most_common((row.lstrip()[0], indent_of(row)) for row in rows)
        family = next((it for it in WALL_FAMILIES if first in it), first + first.swapcase())
        walls = "".join(self.symbols.intersection(family))
        self.side_gaps = sum((row[self.left] not in walls) + (row[-1] not in walls) for row in rows)
        self.cols = right - self.left
        is_large = first != "." and min(len(rows), self.cols) > 2
        self.walls = walls if is_large and self.side_gaps <= max(2, len(rows) / 1.5) else ""

    def _split(self, line: str) -> str:
        """Give a line's cells as one character each."""
        if not self.mark:
            is_spaced = self.step > 1 and not line[1 - self.offset :: 2].strip()
            return line[self.offset :: 2] if is_spaced else line
        fields, between = line[::2], line[1::2]
        if between.count(self.mark) == len(between) and self.mark not in fields:
            # Each is one character, as most are, so there is nothing to look up.
            return fields + " " * (len(fields) == len(between) > 0 and self.mark != " ")
        return "".join(map(self.codes.__getitem__, line.split(self.mark.strip(" ") or None)))

    def _column(self, at: int, index: int) -> int:
        """Find where a cell begins, counting from 1. Past the last is the end of the line."""
        if not self.mark:
            return self.offset + index * self.step + 1
        line = self.lines[at]
        *_, rest = pieces = line.split(self.mark.strip(" ") or None, index)
        return 1 + (len(line) - len(rest.lstrip(" ")) if len(pieces) > index else len(line))

    def _fits(self, cells: str) -> bool:
        return len(cells.rstrip()) <= self.right <= len(cells) or _has_note(cells, self.right)

    def _gaps(self, at: int) -> float:
        """Count the gaps in a row of wall. Any other row has infinitely many."""
        gaps = self.cols - sum(map(self.cells[at][self.left : self.right].count, self.walls))
        return gaps if gaps <= max(2, self.cols / 3) and 2 * gaps < self.cols else inf

    def _has_header(self, rows: Lines, cols: int) -> bool:
        return gives_size(self.lines[max(rows[0] - 30, 0) : rows[0]], len(rows), cols)

    def rows(self) -> Lines:
        """List the longest block of lines that fit, and every other line that is not text."""
        fitting = {cells for cells in {*self.cells} if self._fits(cells)}
        runs = groupby(self.filled, lambda at: self.cells[at] in fitting)
        block = max(([*run] for fits, run in runs if fits), key=len)
        for end in (0, -1):
            while block[1:] and self._is_text(block[end], block[:-1] if end else block[1:]):
                del block[end]
        others = (at for at in self.filled if not block[0] <= at <= block[-1])
        texts = {at for at in others if self._is_text(at, block)}
        rows = [at for at in self.filled if at not in texts]
        if at := min((at for at in texts if rows[0] < at < rows[-1]), default=0):
            cause = f"{self.lines[at].strip()[:40]!r} is not a row of the maze, but is among them"
            raise self._refusal(cause, at, rows)
        return rows

    def _foreign(self, at: int) -> float:
        """Give the share of a line, as far as the rows reach, in symbols that are not theirs."""
        cells, own, is_prose = self.cells[at], self.common, _is_prose(self.lines[at])
        if not self._fits(cells) and (self.is_clean or not is_prose):
            own = self.symbols.union("" if is_prose else "#SEABseab")  # which a short row may have
            if 3 < self.cols < len(cells) and self.common - {" "} >= {*cells[-self.cols :]}:
                return 0  # it ends with a whole row, as in `maze = "#####`
        part = cells[self.left * bool(self.walls) : self.right].strip() or cells
        marks = "".join(part[:_ENOUGH].split())
        return 1 - sum(map(marks.count, own.intersection(marks))) / len(marks)

    def _is_text(self, at: int, block: Lines) -> bool:
        """Say whether a line above or below a block of rows is surely not one of them."""
        line, is_above = self.lines[at].strip(), at < block[0]
        title = self.lines[at - 1].strip() if is_above and at else ""
        title = title if line[0] in "#=-~_*" and _is_uniform(line) and has_words(title) else ""
        if self._fits(self.cells[at]):
            return self._is_wide_text(at, block, title)
        foreign, is_short = self._foreign(at), 2 * len(self.cells[at].strip()) <= self.cols + 1
        edge = block[0] if is_above else block[-1]
        # What stands at a gap in the wall is part of the maze.
        beside = self.cells[edge][indent_of(self.cells[at]) : len(self.cells[at].rstrip())]
        is_divider = is_short and _is_uniform(line) and not beside.strip(self.walls)
        if self._gaps(edge) < inf and (title or foreign >= 1 / 4 or is_divider):
            return True
        numbers = numbers_in(line)  # a size, or the coordinates of an end
        if is_above and is_short and numbers[1:]:
            return True
        if numbers and (is_above or numbers[1:]) and self._has_header(block, self.cols):
            return True
        is_title = _is_heading(line) or len(line) == len(title)
        is_size = _is_numbers(line) and bool(self.walls.strip("0123456789"))
        return is_title or is_size or foreign >= (1 / 4 if _is_prose(line) else 1)

    def _is_wide_text(self, at: int, block: Lines, title: str) -> bool:
        """Judge a line that is as wide as the rows. It underlines the `title`, if there is one."""
        line, foreign = self.lines[at].strip(), self._foreign(at)
        gaps = self._gaps(block[0] if at < block[0] else block[-1])
        # A clean maze has no room for the letters of `Maze 1`, or for more outside its wall.
        is_title = foreign > 1 / 2 and (has_words(line) if self.mark else _is_prose(line))
        if is_title and len({*line} - {*self.common, self.mark, " "}) >= _CLEAN:
            return True
        cells = (self.cells[n][: self.right].strip()[:_ENOUGH] for n in (at, *block[:_SAMPLE]))
        if foreign >= 1 / 3 and gaps < 2 and len({*"".join(cells)}) > _CLEAN:
            return True
        if self.walls and not self.is_clean and {line[0], line[-1]}.isdisjoint(self.walls):
            near = block[:3] if at < block[0] else block[-3:]  # as other notes may be as wide
            if numbers_in(line) and _is_prose(line) and min(map(self._gaps, near)) < 2:
                return True
        if title and gaps < inf and at + 1 < block[0] and block[0] + 1 in block[:2]:
            return True  # an underline with a blank line after it
        # A header is a size, or the columns' numbers. In a table, two numbers may also be the ends.
        numbers = numbers_in(line) if foreign and at < block[0] else []
        is_size = len(numbers) == 2 and self.cols in numbers and "  " not in line
        if is_size and not (self.is_clean and self.mark and numbers[0] != numbers[1]):
            return True
        is_underline = len(line) == len(title) and (gaps < 2 or not self.walls)
        is_numbering = numbers[2:] and numbers == [*range(self.cols)]
        is_list = " " in line and not (self.mark or " " in self.common) and numbers_in(line)
        if is_size or is_underline or is_numbering or is_list or (is_title and not self.is_clean):
            raise self._refusal("this line could be a heading or a row", at, [at, *block])
        return False

    def cut(self, rows: Lines, legend: Legend) -> SymbolGrid:
        """Cut out the least rectangle round the rows. Short ones are filled with spaces."""
        filled = [at for at in rows if self.cells[at].strip()]
        gaps = self._gaps(filled[0]) + self._gaps(filled[-1]) + self.side_gaps
        is_walled = gaps <= (len(filled) + self.cols + 2) / 3.5
        bare = {it: self._bare(it) if is_walled else it for it in {self.cells[at] for at in filled}}
        left = min(map(indent_of, bare.values()))
        right = max(map(len, map(str.rstrip, bare.values())))
        some = (bare[self.cells[at]][left : left + _ENOUGH] for at in filled[:_SAMPLE])
        inner = "".join(map(str.rstrip, some))
        has_spaces = self.mark != " " and (" " in inner or not _has_own_floor(inner))
        # With spaces for floor and no wall, the spaces round the symbols may be floor too.
        is_open, box = has_spaces and not (is_walled and left >= self.left), (left, right)
        left, right = (0, max(len(it.rstrip("\t")) for it in bare)) if is_open else box
        if "lines" in legend:
            rows = rows if has_spaces else filled
        elif is_open or not (is_walled and self._is_one_maze(rows, right * has_spaces)):
            rows = self._with_blank_lines(rows, right * is_open)
        cells = [bare.get(row, row) for row in map(self.cells.__getitem__, rows)]
        ragged = None if "lines" in legend else self._ragged(rows, cells, left, is_open)
        is_settled = not is_open or legend.keys() & {"lines", "margin", "width"}
        if not is_settled and self._has_margin(rows, right, box):
            cause = "with no wall round the maze, the spaces beside it could be floor or a margin"
            raise ragged or self._refusal(cause, rows[0], rows, box)
        left = int(legend["margin"][-1]) if "margin" in legend else left
        right = left + int(legend["width"][-1]) if "width" in legend else right
        require_size(len(rows), max(0, right - left))
        text = "".join([row[left:right].ljust(right - left) for row in cells])

        def locate(cell: tuple[int, int]) -> tuple[int, int]:
            return rows[cell[0]] + 1, self._column(rows[cell[0]], left + cell[1])

        notes = [(at + 1, self.lines[at]) for at in self.filled if not rows[0] <= at <= rows[-1]]
        notes += [(at + 1, self.cells[at][right:]) for at in rows[:_SAMPLE] if is_walled]
        return SymbolGrid(text, right - left, locate, self.codes.names, rows, notes, ragged)

    def _bare(self, cells: str) -> str:
        """Blank out the words beside a row of a walled maze. An arrow at a gap marks an end."""
        before, row, after = cells[: self.left], cells[self.left : self.right], cells[self.right :]
        if before.endswith(" ") and ("->" in before or has_words(before)):
            before, row = " " * self.left, labelled(row[:1], before) + row[1:]
        if after and _has_note(cells, self.right):
            return before + row[:-1] + labelled(row[-1], after)
        return before + row + after

    def _is_one_maze(self, rows: Lines, width: int) -> bool:
        """Say whether no blank line within a wall is between two walls, or `width` wide."""
        breaks = [(above, below) for above, below in pairwise(rows) if below > above + 1]
        return self.walls != "0" and not any(
            self._gaps(above) + self._gaps(below) < inf or len(self.cells[above + 1]) == width > 0
            for above, below in breaks
        )

    def _with_blank_lines(self, rows: Lines, width: int) -> Lines:
        """Add the blank lines that are floor, which are `width` wide. The rest must be spacing."""
        first = max((at + 1 for at in self.filled if at < rows[0]), default=0)
        stop = min((at for at in self.filled if at > rows[-1]), default=len(self.lines))
        near = range(first, stop) if width else ()
        wide = (at for at in near if len(self.cells[at].rstrip("\t")) == width)
        whole = sorted({*rows, *wide})
        if whole != rows and self._has_header(rows, width):
            return rows
        step = whole[1] - whole[0] if whole[2:] or (whole[1:] and not width) else 1
        is_spacing = whole[3:] and any({*whole[odd::2]}.isdisjoint(rows) for odd in (0, 1))
        if whole == [*range(whole[0], whole[-1] + 1, step)] and not is_spacing:
            return whole
        cause = "a blank line is among the rows, so there may be two mazes, or a row of floor"
        raise self._refusal(cause, min({*range(whole[0], whole[-1] + 1)} - {*rows}), whole)

    def _has_margin(self, rows: Lines, width: int, box: tuple[int, int]) -> bool:
        """Look for an indent, or a tab after a row, that no blank frame or header explains."""
        is_framed = not (self.cells[rows[0]] + self.cells[rows[-1]]).strip() and sum(box) == width
        has_tabs = box[1] < width and any(self.lines[at].endswith("\t") for at in rows)
        return ((box[0] > 0 and not is_framed) or has_tabs) and not self._has_header(rows, width)

    def _ragged(self, rows: Lines, cells: list[str], left: int, is_open: bool) -> MazeError | None:
        """Describe the first row that does not end where most do."""
        reach = inf if is_open else self.right  # as far as trailing spaces are cells
        ends = {
            row: max(len(row.rstrip()), int(min(len(row.rstrip("\t")), reach))) for row in {*cells}
        }
        if len({*ends.values()}) == 1:
            return None
        right = most_common(map(ends.__getitem__, cells)) if is_open else self.right
        at, row = next(it for it in zip(rows, cells, strict=True) if ends[it[1]] != right)
        cause = ragged_cause(ends[row] - left, right - left)
        if "  " in row[right - 2 :].rstrip() and has_words(row[right:]) and not self.mark:
            cause = "words beside a row that no wall ends; put them above or below the maze"
        error = self._refusal(cause, at, rows, (max(left, self.left), right))
        error.column = self._column(at, min(ends[row], right))
        return error

    def _refusal(self, cause: str, at: int, rows: Lines, box: tuple[int, ...] = ()) -> MazeError:
        """Refuse the file at a line, and propose the ways to make a maze of `rows`, or of some."""
        blocks = [run for run in runs_in(rows) if run[1:]]
        fitting = [n for n in rows if self.cells[n].strip() and self._fits(self.cells[n])]
        odd = {index % 2 for index in fitting}
        layouts = {f"the maze at line {it[0] + 1}": it for it in blocks[:4] if blocks[1:]} | {
            "the rows as they stand": rows,
            "only the rows that fit": [index for index in fitting if index != at or box],
            "every line is a row": [*range(rows[0], rows[-1] + 1)],
            "every second line is a row": [index for index in rows if {index % 2} == odd],
        }
        readings = [choice(label, lines=line_ranges(it)) for label, it in layouts.items() if it]
        if box:
            lines, margin, width = line_ranges(rows), [str(box[0])], [str(box[1] - box[0])]
            readings.append(choice("cut at the left", lines=lines, margin=margin))
            readings.append(choice("cut at both sides", lines=lines, margin=margin, width=width))
        if blocks[1:] and self.walls.strip("0") and min(map(len, blocks)) > 2:
            cause = SEVERAL_MAZES
        column = indent_of(self.lines[at].rstrip()) + 1
        return AmbiguousReadingError(cause, readings, line=at + 1, column=column)


def labelled(cell: str, label: str) -> str:
    """Give the start or the goal for a gap that has a label such as `START -->`."""
    word = cell == " " and "-" in label and re.fullmatch(_END_LABELS, label.strip(" <->"))
    return cell if not word else "S" if word[1] else "E"
