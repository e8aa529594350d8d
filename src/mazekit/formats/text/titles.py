"""Titles drawn with `#`, which would pass for wall: headings, underlines and boxes."""

import re
from itertools import islice, pairwise, starmap
from typing import NamedTuple

from mazekit.formats.text.walled import is_prose

_MOST_LINES = 40
_ALPHABETS = ("# .segx", "# ab", "#.123456789mp")  # of the formats whose walls are `#`
_RULE = re.compile(r"\s*#{2,}\s*")
# `## Q1`, `## Q1 ##` or `#Maze#`. The groups are the words and the closing marks.
_HEADING = re.compile(r"\s*+#++(?= [^#\w]*+\w|[^\W\d_]{3}[\w ]*+(?:#|$))([^#]++)(#*+)\s*")
_WORD = re.compile(r"[^\W\d_]{3}")
_BOX_SIDES = re.compile(r"\s*#+ +#+\s*")
_WALL_AND_LEGEND = re.compile(r"\s*#{2,}(?:\s[^#]*|\s.*=.*)?")

# The lines, a letter each: (h)eading, other (t)ext, (r)ule, (s)ides of a box, (b)ricks or (m)aze.
_BOX = re.compile(r"rs*[ht][hts]*r(?=[htrb])")  # which must leave the maze its top wall
_UNDERLINED = re.compile(r"[ht]r(?=[trb])")


class _Line(NamedTuple):
    position: int
    text: str


def without_titles(lines: list[str]) -> tuple[list[str], list[str]]:
    """Blank the lines of `#` that belong to a title. Give a warning too, if one may be a row."""
    filled = (_Line(*line) for line in enumerate(lines) if line[1] and not line[1].isspace())
    top = list(islice(filled, _MOST_LINES))
    kinds = "".join(starmap(_kind, pairwise([*(line.text for line in top), ""])))
    end, warnings = _end_of_title(top, kinds)
    if end == len(top) < _MOST_LINES and "t" not in kinds:  # with nothing below, it is no title
        return lines, []
    titles = {line.position for line, kind in zip(top, kinds[:end], strict=False) if kind != "t"}
    return ["" if index in titles else line for index, line in enumerate(lines)], warnings


def _end_of_title(top: list[_Line], kinds: str) -> tuple[int, list[str]]:
    end, warnings = 0, []
    while True:
        three = top[end : end + 3]
        if box := _BOX.match(kinds, end):
            end = box.end()
        elif _UNDERLINED.match(kinds, end) and _is_underline(*three):
            if not _stands_apart(*three):
                number = three[1].position + 1
                warnings.append(f"line {number} is read as an underline, and not as a row")
            end += 2
        elif kinds.startswith(("h", "t"), end):
            end += 1
        else:
            return end, warnings


def _kind(line: str, below: str) -> str:
    if _RULE.fullmatch(line):
        return "r"
    if _BOX_SIDES.fullmatch(line):
        return "s"
    if _is_bricks(line):
        return "b"
    if _could_be_tiles(line):
        return "m"
    if heading := _HEADING.fullmatch(line):
        return "m" if _is_top_row(heading, below) else "h"
    return "t" if "#" not in line or _WORD.search(line.partition("#")[0]) else "m"


def _is_bricks(line: str) -> bool:
    marks = line.strip().lower().partition("  ")[0].replace(" ", "")
    return marks.count("b") + marks.count("c") >= max(2, len(marks) * 3 / 4)


def _could_be_tiles(line: str) -> bool:
    return any(not line.strip().lower().strip(alphabet) for alphabet in _ALPHABETS)


def _is_top_row(heading: re.Match[str], below: str) -> bool:
    """Tell a top wall with a legend beside it, or a mistyped row, from a heading."""
    words, edge = heading[1], heading.start(1)
    if not below.lstrip().startswith("#"):
        return False
    is_above_wall = bool(_WALL_AND_LEGEND.fullmatch(below))
    if heading[2] and "=" not in words:  # closed, as in `## Maze ##`
        return not is_above_wall and len(heading[0].rstrip()) == len(below.rstrip())
    if edge < 3:  # narrower than any maze
        return False
    is_flush = below[edge - 1 : edge + 1].rstrip() == "#"
    # Above another wall, one sign is too few: that is where a heading would be.
    signs_of_a_row = (is_flush, "=" in words, words.startswith("  "))
    return sum(signs_of_a_row) >= (2 if is_above_wall else 1)


def _is_underline(title: _Line, rule: _Line, below: _Line) -> bool:
    """Tell a title's underline from the first row of a thick top wall."""
    if not _RULE.fullmatch(below.text):  # a header, a subtitle or bricks
        return True
    is_as_long = len(title.text.strip()) == len(rule.text.strip())
    return is_prose(title.text) and (is_as_long or _stands_apart(title, rule, below))


def _stands_apart(title: _Line, rule: _Line, below: _Line) -> bool:
    """Say whether the rule could not be a row above `below`, even a mistyped one."""
    is_nearer_the_title = rule.position - title.position < below.position - rule.position
    is_other_width = abs(len(rule.text.rstrip()) - len(below.text.rstrip())) > 1
    return is_nearer_the_title or is_other_width or not _RULE.fullmatch(below.text)
