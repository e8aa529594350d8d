"""Classifying lines. A sample shows the rows' width and symbols, and each line is held to those."""

from collections import Counter
from collections.abc import Iterable

from mazekit.formats.symbols import ALPHABETS
from mazekit.formats.text.grid import indent_of, most_common
from mazekit.formats.text.tokens import find_splitter

# The kinds of line. A doubtful one is no row, but could be taken for one.
BLANK, ROW, DOUBTFUL, NOTE = " r?n"

_SAMPLE = 100  # lines
_ENOUGH = 200  # characters at each end of a line, to find words in
_ONLY_LETTERS = {code: " " for code in range(128) if not chr(code).isalpha()}
_ONLY_DIGITS = {code: " " for code in range(256) if not chr(code).isdigit()}
_WALLS_AND_ENDS = dict.fromkeys(map(ord, "#%bBcCsSeEgGxXaApP"))
_IN_NUMBERS = "0123456789 \t,;x\xd7-/"
_WALL_SETS = ("bcBC", "+-|")  # symbols that make one wall together


def is_prose(text: str) -> bool:
    """Say whether text has a word or a `key = value` in it, as rows of tiles seldom do."""
    text = text if len(text) < 2 * _ENOUGH else text[:_ENOUGH] + " " + text[-_ENOUGH:]
    return _has_word(text) or (len(text) > 2 and 1 in (text.count("="), text.count(": ")))


def _has_word(text: str) -> bool:
    """A word has a vowel and varied letters, unlike a run of tiles such as `XOOXX`."""
    for word in set(text.translate(_ONLY_LETTERS).split()):
        letters = set(word.lower())
        is_varied = 2 * len(letters) > len(word) > 2 and (len(letters) > 2 or word.istitle())
        if is_varied and word.isalpha() and not (word.isascii() and letters.isdisjoint("aeiouy")):
            return True
    return False


def sample_of(lines: list[str]) -> list[str]:
    """Pick lines that are not blank: those at each end, and both odd and even ones between."""
    filled, some = list(filter(str.strip, lines)), _SAMPLE // 4
    between = filled[some : -some : len(filled) // (2 * some) | 1]
    return filled if len(filled) <= _SAMPLE else filled[:some] + between + filled[-some:]


class Layout:
    """What the rows have in common: their separator, their edges, their symbols and their wall."""

    def __init__(self, sample: list[str], legend_symbols: Iterable[str] = ()) -> None:
        plain = _likely_rows(sample)
        self.splitter = find_splitter(plain if len(plain) > 1 else sample)
        self.edge = self._right_edge(sample, plain)
        rows = [self.cells(line) for line in sample if line in plain or is_prose(line)]
        rows = [row for row in rows if row.strip() and not is_prose(row)] or sample
        fitting = [row for row in rows if self.fits(row)] or rows
        self.indent = most_common(map(indent_of, fitting))
        self.walls = _walls_of([row[self.indent : self.edge] or " " for row in rows])
        self.has_spaces = self.splitter.separator != " " and _has_spaces_for_floor(rows)
        if self.splitter.is_delimited and not self.walls:  # an empty field is a cell
            self.has_spaces |= any(" " in row[self.indent : self.edge] for row in rows)
        if self.has_spaces and not self.walls:  # then the spaces around the rows are cells too
            self.indent, self.edge = 0, most_common(map(len, reversed(rows)))
            fitting = [row for row in rows if self.fits(row)]
        self.width = self.edge - self.indent
        # A line of one symbol may be an underline, so it has no say.
        counts = Counter(mark for row in fitting if not is_rule(row) for mark in set(row.strip()))
        self.common = {mark for mark in counts if counts[mark] > 1}.union(self.walls[:1])
        seen = "".join(row.strip()[:_ENOUGH] for row in rows if row.strip()[1:])
        counts.update(set("".join(row.strip()[:_ENOUGH] for row in rows)))
        self.nearest_format = max(ALPHABETS, key=lambda f: sum(counts[s] for s in ALPHABETS[f]))
        alphabet = ALPHABETS[self.nearest_format] - ({*seen.swapcase()} - {*seen})  # a title `b`
        self.known = self.common.union(self.walls, alphabet, legend_symbols)

    def _right_edge(self, sample: list[str], plain: list[str]) -> int:
        """Find where most rows end. A wall with a note beside it ends at its first space."""
        rows = [self.splitter.split(line).rstrip() for line in plain]
        if self.splitter.separator or self.splitter.step > 1 or len(plain) == len(sample):
            return _best_edge(rows or [self.splitter.split(line).rstrip() for line in sample])
        walls = (line[: indent_of(line)] + line.split(None, 1)[0] for line in sample)
        edges = {len(wall) for wall in walls if len(wall.strip()) > 2 and not is_prose(wall)}
        for edge in edges.union(map(len, rows)):
            cut = (_without_note(line, edge) for line in sample if is_prose(line))
            rows += [row for row in cut if len(row) == edge and not is_prose(row)]
        return _best_edge(rows or sample)

    def cells(self, line: str) -> str:
        """Give a line's tokens as one character each, without any note beside them."""
        cells = self.splitter.split(line)
        return cells if self.splitter.separator else _without_note(cells, self.edge)

    def fits(self, cells: str) -> bool:
        return len(cells.rstrip()) <= self.edge <= len(cells)

    def classify(self, line: str, cells: str) -> str:
        """Name a line's kind. A mistyped row must count as a row, or it would be lost."""
        if not cells.strip():
            return BLANK
        if len(cells) == self.edge > 2 and self.common.issuperset(cells):  # as nearly all rows are
            return ROW
        fits = self.fits(cells)
        if self._is_header(line, fits):
            return NOTE
        is_wide = fits or 2 * (len(cells.rstrip()) - self.indent) > self.width
        has_words = _has_word(line[: len(cells) + 4][-_ENOUGH:]) if line != cells else False
        if not has_words and self.known.issuperset(cells.replace(" ", "").strip()):
            may_end_in_floor = self.has_spaces and not self.walls
            return ROW if is_wide or may_end_in_floor or self.nearest_format == "cs50" else DOUBTFUL
        has_words = has_words or _has_word((line if self.splitter.separator else cells)[-_ENOUGH:])
        known = self.common if has_words and not self.splitter.separator else self.known
        marks = "".join(cells[: self.edge + 1].split())
        share = sum(map(marks.count, known)) / max(1, len(marks))
        if not fits:
            return ROW if is_wide and share >= 3 / 4 else NOTE
        if has_words:
            is_walled_in = marks == line.strip() and {marks[0], marks[-1]} <= {*self.walls}
            return ROW if share > 1 / 2 or is_walled_in else NOTE
        return ROW if share or len(set(marks)) == 1 else DOUBTFUL

    def _is_header(self, line: str, fits: bool) -> bool:
        """Numbers alone are a header if the walls are no digits, or if they give the width."""
        numbers = line[:_ENOUGH].translate(_ONLY_DIGITS).split()
        if not numbers or line.strip(_IN_NUMBERS + "."):
            return False
        if self.walls and not (self.walls.isdigit() or self.walls[0] in self.splitter.codes.names):
            return not fits or line.strip()[0] not in self.walls
        if self.known.isdisjoint("0123456789") and "." not in line[:-1]:
            return not (fits and self.splitter.is_delimited and self.width > 2)
        return str(self.width) in numbers and len(numbers) <= 2 and (len(numbers) == 2 or not fits)


def _likely_rows(sample: list[str]) -> list[str]:
    """Leave out what would mislead: words, numbers among other symbols, and a title's remains."""
    plain = [line for line in sample if not is_prose(line)]
    others = [line for line in plain if line.strip(_IN_NUMBERS)]
    plain = others if 2 * len(others) > len(plain) else plain
    rest = "".join(line[:_ENOUGH] for line in plain if line != plain[0])
    first = plain[0].strip()[:_ENOUGH] if rest else " "
    is_title = first[0] in "=#123456789" and set(first).isdisjoint(rest)
    return [line for line in plain if line != plain[0]] if is_title else plain


def _without_note(line: str, edge: int) -> str:
    rest = line[edge:]
    if not rest[:1].isspace() or rest.lstrip().startswith("=") or is_prose(line[:edge]):
        return line
    return line[:edge].rstrip() if is_prose(rest) or ":" in rest else line


def _best_edge(rows: list[str]) -> int:
    """Give the width with the most text. Lone lines and rules count for little, as titles may."""
    counts, ink = Counter(map(len, rows)), Counter[int]()
    for row in rows:
        ink[len(row)] += len(row.split()) if is_rule(row) else len(row)
    return max(counts, key=lambda edge: (counts[edge] > 1, ink[edge], edge))


def _has_spaces_for_floor(rows: list[str]) -> bool:
    """They are floor if they are among the cells of many rows, or if nothing else can be."""
    indent = most_common(map(indent_of, rows))
    spaced = sum(" " in row.strip() or indent_of(row) != indent for row in rows)
    marks = "".join(row.strip()[:_ENOUGH] for row in rows)
    return 3 * spaced > len(rows) or 10 * len(marks.translate(_WALLS_AND_ENDS)) < len(marks)


def is_rule(row: str) -> bool:
    """Say whether a line is of one symbol, as a wall is, or the underline of a title."""
    marks = row.replace(" ", "").strip()
    return marks.count(marks[:1]) == len(marks)


def is_solved_copy(rows: list[str], copy: list[str]) -> bool:
    """Say whether `copy` is the maze again, with one new symbol on some of its floor."""
    maze, is_alike = "".join(rows), [*map(len, rows)] == [*map(len, copy)]
    pairs = zip(maze, "".join(copy), strict=True) if is_alike else ()
    changes = {(old, new) for old, new in pairs if old != new}
    return len(changes) == 1 and all(old in " .0" and new not in maze for old, new in changes)


def _walls_of(rows: list[str]) -> str:
    """Give the symbols that begin and end most rows, or "" if there is no wall down the sides."""
    first = most_common([row[0] for row in rows])
    walls = next((walls for walls in _WALL_SETS if first in walls), None)
    walls = first + (walls or first.swapcase()).replace(first, "")
    walled = sum(row[0] in walls and row[-1] in walls for row in rows)
    has_inside = min(len(rows), max(map(len, rows))) > 2
    return walls if has_inside and 2 * walled > len(rows) and first not in ". " else ""
