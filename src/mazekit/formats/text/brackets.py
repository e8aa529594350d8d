"""Arrays pasted from a program, such as Python, NumPy, C or MATLAB. Brackets mark their rows."""

import re
from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate, islice, pairwise

from mazekit.errors import MazeError
from mazekit.formats.text.codes import Codes
from mazekit.formats.text.grid import SEVERAL_MAZES, TextGrid, most_common, ragged_error
from mazekit.formats.text.lines import is_prose
from mazekit.grid import require_size

Span = tuple[int, int]

_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_TOKEN = re.compile(rf"{_STRING}|[^\s,;]+")
_COMMENT = re.compile(rf"({_STRING})|(?://|(?<=[\]}}),])[ \t]*# |^[ \t]*# )[^\n]*", re.MULTILINE)
_BRACKET = re.compile(rf"{_STRING}|[][(){{}}]")
_QUOTED_ROW = re.compile(r"""["'][^"'\n]{2,}["']""")


def extract_array(lines: list[str]) -> TextGrid | None:
    """Find the array in `lines`, or give None if brackets do not hold most of what is not prose."""
    text = "\n".join(lines)
    if "//" in text or "# " in text:
        text = _COMMENT.sub(lambda found: found[1] or " " * len(found[0]), text)
    arrays = sorted(_arrays(text), key=_size, reverse=True)
    if not arrays:
        return None
    spans = arrays[0]
    outside = text[: spans[0][0]].split("\n")[:-1] + text[spans[-1][1] :].split("\n")[1:]
    loose = [line for line in outside if not is_prose(line) and not _BRACKET.search(line)]
    if _size(spans) <= sum(len(line.strip()) for line in loose):
        return None
    array = _Array(text, lines, spans)
    for other in arrays[1:]:
        if 2 * _size(other) > _size(spans) and len(other) > 1:
            raise array.error(SEVERAL_MAZES, max(other[0][0], spans[0][0]))
    grid = array.grid()
    for line in outside:
        values = re.sub(r"[][(){},;]", " ", line).split()
        is_row = len(values) == grid.cols and _BRACKET.search(line) and not is_prose(line)
        if is_row and grid.symbols().issuperset(values):
            raise array.error("this row is outside the array's brackets", text.rindex(line))
    return grid


def _arrays(text: str) -> list[list[Span]]:
    """List the insides of the innermost brackets, grouped by the brackets or statement around."""
    arrays: defaultdict[int, list[Span]] = defaultdict(list)
    opened, last = [-1], -1
    for found in _BRACKET.finditer(text):
        if found[0] in "[({":
            opened.append(last := found.end())
        elif found[0] in "])}" and len(opened) > 1 and opened.pop() == last:
            # Outside all brackets, rows follow each other; after a name, brackets stand alone.
            before = text[max(0, last - 40) : last - 1].rstrip(" \t")[-1:]
            is_row = len(opened) > 1 or before in "\n,;)}" or (before == "]" and arrays[-1])
            if text[last : found.start()].strip():
                arrays[opened[-1] if is_row else -last - 1].append((last, found.start()))
    return [spans for spans in arrays.values() if spans]


def _size(spans: list[Span]) -> int:
    return sum(stop - start for start, stop in spans)


class _Array:
    def __init__(self, text: str, lines: list[str], spans: list[Span]) -> None:
        self.text, self.lines, self.codes = text, lines, Codes()
        self.line_starts = [0, *accumulate(len(line) + 1 for line in lines)]
        for (_, stop), (start, _) in pairwise(spans):
            if start - stop > 4 and (lost := re.search(r"\.\.\.|\d", text[stop:start])):
                raise self.error("these values are in no row's brackets", stop + lost.start())
        self.spans = spans if len(spans) > 1 else self._rows_within(*spans[0])
        self.are_strings = all(_QUOTED_ROW.fullmatch(text, *span) for span in self.spans)

    def _rows_within(self, start: int, stop: int) -> list[Span]:
        """Split one pair of brackets into its strings, or else at semicolons and line ends."""
        strings = [row.span() for row in _QUOTED_ROW.finditer(self.text, start, stop)]
        if strings and self.text.count(self.text[strings[0][0]], start, stop) == 2 * len(strings):
            return strings
        is_one_row = not re.search(r"[^;\s][ \t,]+[^;\s]", self.text[start:stop])  # as in [0;1;0]
        rows = re.compile(r"[^\n]+" if is_one_row else r"[^;\n]+").finditer(self.text, start, stop)
        return [row.span() for row in rows if row[0].strip(" \t,")]

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def error(self, cause: str, offset: int) -> MazeError:
        line, column = self.position(offset)
        return MazeError(cause, line=line, column=column)

    def locate(self, cell: tuple[int, int]) -> tuple[int, int]:
        start, stop = self.spans[cell[0]]
        if self.are_strings:
            return self.position(start + 1 + cell[1])
        token = next(islice(_TOKEN.finditer(self.text, start, stop), cell[1], None), None)
        return self.position(token.start() if token else stop)

    def _row(self, row: str) -> str:
        if self.are_strings:
            return row[1:-1]
        is_plain = '"' not in row and "'" not in row
        tokens = (
            row.replace(",", " ").replace(";", " ").split() if is_plain else _TOKEN.findall(row)
        )
        if len(tokens) == 1 and tokens[0].strip("\"'").isdigit():  # bare digits, as in [0110]
            return str(tokens[0].strip("\"'"))
        return "".join(map(self.codes.__getitem__, tokens))

    def grid(self) -> TextGrid:
        rows = [self._row(self.text[start:stop]) for start, stop in self.spans]
        if "..." in self.codes:
            cause = "'...' stands for values that were left out when the array was printed"
            raise self.error(cause, self.text.index("...", self.spans[0][0]))
        cols = most_common(map(len, rows))
        require_size(len(rows), cols)
        for number, row in enumerate(rows):
            if len(row) != cols:
                raise ragged_error(len(row), cols, *self.locate((number, min(len(row), cols))))
        above = self.lines[: self.position(self.spans[0][0])[0] - 1]
        heading = [*enumerate(above, 1)]
        return TextGrid("".join(rows), cols, self.locate, self.codes.names, heading=heading)
