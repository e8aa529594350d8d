"""Finding a maze that may have no wall round it. Its edges may be floor, so none is trimmed."""

import re
from collections.abc import Iterable
from itertools import pairwise
from operator import sub

from mazekit.errors import MazeError
from mazekit.formats.text.grid import TextGrid
from mazekit.formats.text.walled import Frame, is_prose, most_common, not_a_row_error, ragged_error
from mazekit.grid import require_size

MARGIN_WARNING = (
    "the spaces beside the rows are read as floor, since no wall runs round the maze; "
    "remove them if they are a margin"
)
_BEGINS_AS_ROW = re.compile(r"#\S*#")


def extract_grid(
    lines: list[str], walls: str, marks: Iterable[str], short_rows: bool = False
) -> TextGrid:
    """Extract a maze from its lines: along its wall if it has one, and otherwise untrimmed.

    `marks` are the format's characters. With `short_rows`, a row may stop where only floor is left.
    """
    frame = Frame(lines, walls)
    if not frame.is_walled():
        return borderless_grid(lines, marks, short_rows)
    # Dense walls can look like a frame, and trimming to it would then lose floor.
    try:
        chars = frame.walled_grid()
    except MazeError:
        if not _is_all_maze(lines, marks, short_rows):
            raise
    else:
        loses_rows = any(not _unknowns(line, marks) for _, line in frame.heading())
        is_sure = _is_nearly_closed(chars, walls) and not loses_rows
        if is_sure or not _is_all_maze(lines, marks, short_rows):
            return chars._replace(warnings=_skipped_floor(chars, lines))
    return borderless_grid(lines, marks, short_rows)


def _skipped_floor(chars: TextGrid, lines: list[str]) -> list[str]:
    """Warn of a blank line that is as wide as the rows, among rows that otherwise touch."""
    if 1 not in map(sub, chars.lines[1:], chars.lines):
        return []
    skipped = (n for above, below in pairwise(chars.lines) for n in range(above + 1, below))
    wide = [n for n in skipped if lines[n - 1].startswith(" " * (chars.indent + chars.cols))]
    return [f"line {n} is skipped as blank, and not read as a row of floor" for n in wide[:1]]


def _is_nearly_closed(chars: TextGrid, walls: str) -> bool:
    text, cols = chars.text, chars.cols
    ring = text[:cols] + text[-cols:] + text[cols:-cols:cols] + text[2 * cols - 1 : -cols : cols]
    gaps = len(ring) - sum(map(ring.count, walls))
    # A blank line among rows that otherwise touch may be floor, unless the wall is whole.
    skips_a_row = len(set(map(sub, chars.lines[1:], chars.lines))) > 1
    exits = " " in text[1 : cols - 1]
    return gaps <= (exits if skips_a_row else max(2, len(ring) / 5))


def _is_all_maze(lines: list[str], marks: Iterable[str], short_rows: bool) -> bool:
    rows = [lines[index] for index in row_indexes(lines, marks)]
    return (short_rows or len(set(map(len, rows))) == 1) and not _unknowns("".join(rows), marks)


def _unknowns(text: str, marks: Iterable[str]) -> int:
    """Count the characters that are not `marks`, in either case."""
    known = "".join(marks)
    return len(text.translate(dict.fromkeys(map(ord, known + known.swapcase()))))


def row_indexes(lines: list[str], marks: Iterable[str]) -> list[int]:
    """Find the rows: every line that is not empty, a title above or a caption below."""
    indexes = [index for index, line in enumerate(lines) if line]
    widths = _widths([line for line in lines if line.strip()], marks)
    cols, widest = most_common(widths), max(widths, default=0)

    def is_title(line: str) -> bool:
        unknown = _unknowns(line, marks)
        is_mistyped_row = unknown <= max(1, cols / 3) and abs(len(line) - cols) <= 1
        if not unknown or is_mistyped_row:
            return False
        if _BEGINS_AS_ROW.match(line) or _legend_in(line, marks, cols):
            return False
        return is_prose(line) or (_has_no_tiles(line, marks) and len(line) != cols)

    def is_caption(line: str) -> bool:
        has_words = _unknowns(line, marks) > 2 and is_prose(line)
        return is_title(line) and ("=" in line or ":" in line or has_words)

    def is_padding(line: str) -> bool:
        return line.isspace() and len(line) not in (cols, widest)

    is_above = (is_title(lines[index]) or is_padding(lines[index]) for index in indexes)
    top = next((rank for rank, above in enumerate(is_above) if not above), 0)
    while len(indexes) > top + 1 and (is_padding(last := lines[indexes[-1]]) or is_caption(last)):
        indexes.pop()
    return indexes[top:]


def _widths(lines: list[str], marks: Iterable[str]) -> list[int]:
    """Measure the lines that are surely rows, if there are any."""
    return [len(line) for line in lines if not _unknowns(line, marks)] or [*map(len, lines)]


def _has_no_tiles(line: str, marks: Iterable[str]) -> bool:
    return _unknowns(line, marks) >= len(line.replace(" ", "").strip(".")) > 0


def _legend_in(line: str, marks: Iterable[str], cols: int) -> int | None:
    """Give the column of a legend that stands beside a row in this line."""
    tile = f"[{re.escape(''.join(marks))}]"
    # Tiles, and then a wide gap or the ` S =` of a legend.
    found = re.match(rf"({tile}+)(?<! )(?:\s\s++|\s(?=\S ?=))(?!=)", line, re.IGNORECASE)
    if not found or not _unknowns(rest := line[found.end() :], marks) or not is_prose(rest):
        return None
    return found.end() + 1 if len(found[1].strip()) > 1 or found.end() > cols else None


def borderless_grid(lines: list[str], marks: Iterable[str], short_rows: bool = False) -> TextGrid:
    indexes = row_indexes(lines, marks)
    rows = [lines[index] for index in indexes]
    cols = max(map(len, rows)) if short_rows else most_common(_widths(rows, marks))
    for index, row in zip(indexes, rows, strict=True):
        if len(row) != cols or short_rows:
            _check_row(row, index + 1, marks, cols, short_rows)
    if short_rows and any(after == before + 1 for before, after in pairwise(indexes)):
        indexes = list(
            range(indexes[0], indexes[-1] + 1)
        )  # not double-spaced: an empty line is a row
    require_size(len(indexes), cols)
    text = "".join([lines[index].ljust(cols) for index in indexes])
    return TextGrid(text, cols, [index + 1 for index in indexes])


def _check_row(row: str, number: int, marks: Iterable[str], cols: int, short_rows: bool) -> None:
    if _unknowns(row, marks):
        if column := _legend_in(row, marks, cols):
            cause = "words beside a row; with no wall round the maze, they must go above or below"
            raise MazeError(cause, line=number, column=column)
        if _has_no_tiles(row, marks):
            raise not_a_row_error(row, number)
    if not short_rows:
        raise ragged_error(len(row), cols, number, 0)
