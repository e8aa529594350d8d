"""Telling a file's format from its content."""

import re

from mazekit.errors import AmbiguousInputError, MazeError
from mazekit.formats.text.borderless import extract_grid, row_indexes
from mazekit.formats.text.header import is_size
from mazekit.formats.text.walled import is_prose

_SAMPLE = 200  # lines from each end, and characters of each
_IMAGE = (
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|BM.{4}\0{4}|II\*\0|MM\0\*|RIFF.{4}WEBP"
    # Netpbm, but not a treasure maze under the title P1
    rb"|P[1-6]\s++(?:#[^\n]*+\s++)*+[0-9]++\s++[0-9]++\s++[^#]"
)
_POSTS_OR_ROOMS = re.compile(r"[o+](?:-+| +)[o+]|\| ")
_NUMBERS = re.compile(r"(?:[^=]*=[ a-z_.(]*[\[{]|array\()?[\s\"'\[({]*[0-9][^a-df-z#%]*")
_HASH_MARKS = "# .SEGXAB"


def is_image(data: bytes) -> bool:
    # Testing the first byte spares most text the cost of compiling the pattern.
    return data[:1] in b"\x89G\xffBIMRP" and bool(re.match(_IMAGE, data, re.DOTALL))


def is_maz(data: bytes) -> bool:
    """The first byte is the start room, which is walled on every side but the north."""
    return data.startswith(b"\x0e") and (len(data) in (256, 1024) or max(data[:4096]) < 16)


def is_movingai(sample: list[str]) -> bool:
    first_words = {line.split()[0] for line in sample}
    return "type" in first_words and len(first_words & {"height", "width", "map"}) > 1


def is_pyamaze(sample: list[str]) -> bool:
    headers = (set(re.findall("[a-z]+", line)) for line in sample if "cell" in line)
    return any(len(words & {*"ewns", "cell"}) > 3 for words in headers)


def sample_of(lines: list[str]) -> list[str]:
    """Give the first and last lines that are not blank: stripped, shortened and in lower case."""
    return [line.strip()[:_SAMPLE].lower() for line in _first_and_last(lines)]


def _first_and_last(lines: list[str]) -> list[str]:
    filled = [line for line in lines if line and not line.isspace()]
    return filled[:_SAMPLE] + filled[_SAMPLE:][-_SAMPLE:]


def guess_format(lines: list[str], sample: list[str]) -> str:
    """Name the format of a text that has no telling header, by what most of its lines look like."""
    if sample[0].startswith("version") and ".map" in sample[-1]:
        raise MazeError("this is a MovingAI scenario, a list of queries; give the map it names")
    votes = {
        "course": sum("#" in line or line[0] in "bc" or "bb" in line for line in sample),
        "pacman": sum("%" in line for line in sample),
        "micromouse": sum(bool(_POSTS_OR_ROOMS.match(line)) for line in sample),
        "numbers": sum(bool(_NUMBERS.fullmatch(line)) for line in sample),
    }
    family = max(votes, key=votes.__getitem__)
    if family == "numbers":
        return _numeric_format([line for line in sample if _NUMBERS.fullmatch(line)])
    if family == "course":
        return "bricks" if _has_brick_walls(lines) else _hash_wall_format(lines, sample)
    return family


def is_mostly_prose(lines: list[str]) -> bool:
    """Say whether nearly every line begins with a word, as no row of tiles does."""
    openings = [line.split(None, 1)[0][:_SAMPLE] for line in lines[:_SAMPLE] if line.strip()]
    words = sum(bool(re.search("[a-z]{2}", word)) and is_prose(word) for word in openings)
    return len(openings) > 4 and 5 * words > 4 * len(openings)


def _numeric_format(rows: list[str]) -> str:
    """Tell a grid of 0 and 1 from a list of rooms, where each line has its own X and Y."""
    fields = [re.findall("[0-9.]+", row) for row in rows]
    if len(rows) == 1 and len(rows[0].split()) == len(fields[0]) == 2:
        return "treasure"  # a header, with nothing under it
    rooms = {(row[0], row[1]) for row in fields if len(row) == 6}
    xs, ys = {x for x, _ in rooms}, {y for _, y in rooms}
    if 2 * len(rooms) > len(rows) and any(value[0] > "1" or value == "10" for value in xs | ys):
        return "mms"
    fills = len(rows) == len(rooms) == len(xs) * len(ys) and "0" in xs & ys
    if fills and all(len(row.split()) == 6 and "," not in row for row in rows):
        cause = "this could be a grid of 0 and 1 or an mms list of cells"
        raise AmbiguousInputError(cause, "format", ["numbers", "mms"])
    return "numbers"


def _has_brick_walls(lines: list[str]) -> bool:
    """Decide between `b` and `#` walls. Rows have many, and a title or a legend has few."""
    text = "".join(_first_and_last(lines)).lower()
    runs = sum(map(text.count, ("bb", "bc", "cb", "cc")))
    return runs > text.count("##") or ("#" not in text and "b" in text and "a" not in text)


def _hash_wall_format(lines: list[str], sample: list[str]) -> str:
    """Choose among the formats with `#` walls by their marks, of which the start counts most."""
    inside = _grid_text(lines).lower()

    def has(marks: str) -> bool:
        return any(mark in inside for mark in marks)

    has_header = has(".") and any(map(is_size, sample))
    scores = {
        "puzzle" if has(".eg") else "goal": 2 * has("s") + has("egx"),
        "treasure": 2 * has("p") + has("0123456789m") + 1.5 * has_header,
        "cs50": 2 * has("a") + has("b"),
    }
    return max(scores, key=scores.__getitem__)


def _grid_text(lines: list[str]) -> str:
    """Give the maze's characters without the words around it, as far as they can be told apart."""
    try:
        return extract_grid(lines, "#", _HASH_MARKS).text
    except MazeError:  # which the format's own reader will raise, if it is one there too
        return "".join(lines[index] for index in row_indexes(lines, _HASH_MARKS))
