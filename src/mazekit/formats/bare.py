"""Mazes with no wall round them. Their edges may be floor, so nothing is trimmed."""

from collections.abc import Iterable
from itertools import pairwise
from operator import sub

from mazekit.errors import MazeError
from mazekit.formats.block import Block
from mazekit.formats.page import Page, commonest, is_prose, ragged
from mazekit.grid import require_size

MARGIN_WARNING = (
    "the spaces beside the rows are read as floor, since no wall runs round the maze; "
    "remove them if they are a margin"
)


def cut_out(lines: list[str], walls: str, marks: Iterable[str], short_rows: bool = False) -> Block:
    """Take a maze from its page: along its wall if it has one, and otherwise as it stands.

    `marks` are the format's characters. With `short_rows`, a row may stop where only floor is left.
    """
    page = Page(lines, walls)
    if not page.is_walled():
        return bare_block(lines, marks, short_rows)
    # Dense walls can look like a frame, and trimming to it would then lose floor.
    try:
        block = page.walled_block()
    except MazeError:
        if not _is_all_maze(lines, marks, short_rows):
            raise
    else:
        loses_rows = any(not _strays(line, marks) for _, line in page.heading())
        is_sure = _is_nearly_closed(block, walls) and not loses_rows
        if is_sure or not _is_all_maze(lines, marks, short_rows):
            return block
    return bare_block(lines, marks, short_rows)


def _is_nearly_closed(block: Block, walls: str) -> bool:
    text, cols = block.text, block.cols
    ring = text[:cols] + text[-cols:] + text[cols:-cols:cols] + text[2 * cols - 1 : -cols : cols]
    gaps = len(ring) - sum(map(ring.count, walls))
    # A blank line among rows that otherwise touch may be floor, unless the wall is whole.
    skips_a_row = len(set(map(sub, block.lines[1:], block.lines))) > 1
    exits = " " in text[1 : cols - 1]
    return gaps <= (exits if skips_a_row else max(2, len(ring) / 5))


def _is_all_maze(lines: list[str], marks: Iterable[str], short_rows: bool) -> bool:
    rows = [lines[place] for place in bare_places(lines, marks)]
    return (short_rows or len(set(map(len, rows))) == 1) and not _strays("".join(rows), marks)


def _strays(text: str, marks: Iterable[str]) -> int:
    """Count the characters that are not `marks`, in either case."""
    known = "".join(marks)
    return len(text.translate(dict.fromkeys(map(ord, known + known.swapcase()))))


def bare_places(lines: list[str], marks: Iterable[str]) -> list[int]:
    """Find the rows: every line that is not empty, a title above or a legend below."""
    places = [place for place, line in enumerate(lines) if line]
    widths = [len(line) for line in lines if line.strip()]
    cols, widest = commonest(widths), max(widths, default=0)

    def is_note(place: int) -> bool:
        strays = _strays(lines[place], marks)
        is_mistyped_row = strays <= max(1, cols / 3) and len(lines[place]) == cols
        return strays > 0 and not is_mistyped_row and is_prose(lines[place])

    def is_padding(place: int) -> bool:
        return lines[place].isspace() and len(lines[place]) not in (cols, widest)

    top = next((n for n, at in enumerate(places) if not (is_note(at) or is_padding(at))), 0)
    while len(places) > top + 1 and (
        is_padding(last := places[-1]) or (is_note(last) and {"=", ":"} & set(lines[last]))
    ):
        places.pop()
    return places[top:]


def bare_block(lines: list[str], marks: Iterable[str], short_rows: bool = False) -> Block:
    places = bare_places(lines, marks)
    widths = [len(lines[place]) for place in places]
    cols = max(widths) if short_rows else commonest(widths)
    if short_rows and any(after == before + 1 for before, after in pairwise(places)):
        places = list(range(places[0], places[-1] + 1))  # not double-spaced: an empty line is a row
    require_size(len(places), cols)
    for place in places:
        if len(lines[place]) != cols and not short_rows:
            raise ragged(len(lines[place]), cols, place + 1, 0)
    text = "".join([lines[place].ljust(cols) for place in places])
    return Block(text, cols, [place + 1 for place in places])
