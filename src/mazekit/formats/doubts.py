"""Checking a grid that has no wall round it, where a misreading is easy.

Nothing shows where such a grid ends, nor which spaces are floor and which a margin or separators.
"""

from collections.abc import Iterator

from mazekit.errors import MazeError
from mazekit.formats.text.grid import TextGrid
from mazekit.formats.text.lines import is_prose, is_rule

_BLANKS = " \t,;|"  # all that a row of floor may consist of


def doubts_about(chars: TextGrid, lines: list[str]) -> list[str]:
    """List warnings about a grid that was found in `lines`. Refuse it if a row was lost."""
    first, last = (chars.locate((row, 0))[0] or 1 for row in (0, chars.rows - 1))
    if first > 2 and lines[first - 3] == lines[first - 1] and is_prose(lines[first - 2]):
        return [f"line {first} is read as a row, and not as the end of a box round the title"]
    ring = chars.ring()
    if chars.is_walled and 5 * ring.count(" ") <= len(ring):
        return []
    warnings = [
        f"line {number} is read as a note, and not as a row"
        for number, row in ((first - 1, first), (last + 1, last))
        if 0 < number <= len(lines) and _is_shaped_like(lines[number - 1], lines[row - 1])
    ]
    if " " not in chars.text:
        return warnings
    for number in (*range(1, first), *range(last + 1, len(lines) + 1)):
        _refuse_row_with_words(chars, lines[number - 1], number)
    warnings += [
        f"every other {line} is blank, and is read as floor; remove those that only part the tiles"
        for line in _spacing(chars)
    ]
    if _has_unsure_edge(chars, lines, first, last):
        warnings.append(
            f"no wall shows where the maze ends, so lines {first} to {last} are read as "
            f"{chars.rows}x{chars.cols} cells; remove any margin or title that is among them"
        )
    return warnings


def _is_shaped_like(line: str, row: str) -> bool:
    """Say whether a line with no words, such as `1,,1`, has a row's length or its delimiters."""
    is_header = not set(line).isdisjoint("23456789")  # a size, a date or coordinates
    if is_header or not line.strip(_BLANKS) or is_prose(line):
        return False
    return len(line) == len(row) or any(line.count(mark) == row.count(mark) > 0 for mark in ",;\t")


def _refuse_row_with_words(chars: TextGrid, line: str, number: int) -> None:
    """A line that was left out for its words is a row, if they stand well clear of the grid."""
    cells, words = line[: chars.cols], line[chars.cols :].lstrip()
    is_clear = words and line[: -len(words)].endswith("  ")
    if is_clear and is_prose(words) and not is_prose(cells):
        cause = "words beside a row; with no wall round the maze, put them above or below"
        raise MazeError(cause, line=number, column=len(line) - len(words) + 1)


def _spacing(chars: TextGrid) -> Iterator[str]:
    """Yield "column" or "row" if every other one is blank, and not by the chance of a few marks."""
    text, cols = chars.text, chars.cols
    if len(text) - text.count(" ") > 2:
        if chars.has_blank_columns(fewest_rows=2):
            yield "column"
        odd_rows = (text[at : at + cols] for at in range(cols, len(text), 2 * cols))
        if chars.rows > 6 and all(map(str.isspace, odd_rows)):
            yield "row"


def _has_unsure_edge(chars: TextGrid, lines: list[str], first: int, last: int) -> bool:
    """Say whether the grid is anything but a plain rectangle that is unlike the lines around it."""
    text, cols = chars.text, chars.cols
    above, rows, below = lines[: first - 1], lines[first - 1 : last], lines[last:]
    has_title = any(map(str.strip, above))
    is_cut = chars.locate((0, 0))[1] != 1 and not rows[0].startswith("\t" + text[:cols])
    has_margin = text[::cols].isspace() and (has_title or rows[0].startswith("\t"))
    has_underline = has_title and " " not in text[:cols] and is_rule(text[:cols])
    # Empty lines may come one after each row. Any other blank line may be a row of floor.
    skips_inside = sum(map(bool, rows)) > chars.rows or (len(rows) + 1) / chars.rows > 2
    beside = above[-1:] + below[:1]
    skips_beside = any(2 * len(line) > cols and not line.strip(_BLANKS) for line in beside)
    return is_cut or has_margin or has_underline or skips_inside or skips_beside
