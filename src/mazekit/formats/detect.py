"""Telling a file's format from its content, and naming the files that are no maze.

A grid of symbols has no signature, so it is whatever is left. See `evidence.py` for those.
"""

import re

from mazekit.errors import AmbiguousReadingError, Choice, MazeError
from mazekit.formats.grid_finder import has_words
from mazekit.formats.legend import Legend

_IMAGE = (
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|BM.{4}\0{4}|II\*\0|MM\0\*|RIFF.{4}WEBP|\0\0\0.ftyp"
    rb"|P[1-6]\s+(?:#[^\n]*\n\s*)*[0-9]+\s+[0-9]+\s+[^#\s]"  # but not a treasure maze titled P1
)
_POSTS = r"[o+](?:-+| +)[o+]|\+[^|+,;\t-]+\+"
_SIGNATURES = {
    b"PK\3\4": "a zip archive, such as a spreadsheet or .npz file; save the maze as CSV or .npy",
    b"%PDF-": "a PDF; save its maze as a picture",
    b"\x1f\x8b": "compressed with gzip; unpack it",
    b"MATLAB 5.0 MAT": "a MATLAB .mat file; paste the array, or save it as CSV",
    **{bytes([128, n]): "a Python pickle, which is unsafe to open" for n in range(2, 6)},
}
_TILED = "a Tiled map, whose tiles do not say which are wall; export a layer as CSV"
_OTHER_TEXT = {  # all the words of a key are in the file, and ^ is its beginning
    ("<map", "<layer"): _TILED,
    ('"tilewidth"', '"layers"'): _TILED,
    ('"__header__"', "ldtk"): "an LDtk project; export a level as CSV",
    ("<svg",): "an SVG drawing; save it as PNG",
    ("<html",): "a web page; save the maze alone",
    ("<?xml",): "XML, in no format that mazekit reads",
    ("version https://git-lfs",): "a Git LFS pointer; fetch the file itself",
    ("^version", ".map"): "a MovingAI scenario, a list of queries; give the map it names",
}


def binary_format(data: bytes) -> str | None:
    for signature in filter(data.startswith, _SIGNATURES):
        raise MazeError(f"this is {_SIGNATURES[signature]}")
    if data.startswith(b"\x93NUMPY"):
        return "npy"
    # Testing the first byte spares most text the cost of compiling the pattern.
    if data[:1] in b"\x89G\xffBIMRP\0" and re.match(_IMAGE, data, re.DOTALL):
        return "image"
    # The first byte is the start room, which is walled on every side but the north.
    is_maz = data.startswith(b"\x0e") and (len(data) in (256, 1024) or max(data[:4096]) < 16)
    return "maz" if is_maz else None


def text_format(lines: list[str], sample: list[str], legend: Legend) -> str | None:
    """Name the format, unless it is a grid of symbols. A legend may say that the file is one."""
    sample = [line.strip()[:2000].lower() for line in sample]
    text = "^" + "\n".join(sample)
    if "resolution:" in text and (image := re.search(r"(?m)^ *image: *(.+)", "\n".join(lines))):
        raise MazeError(f"this only describes a ROS map; give the map's image, {image[1][:200]}")
    for words, what in _OTHER_TEXT.items():
        if all(word in text for word in words):
            raise MazeError(f"this is {what}")
    if _is_json(lines, sample):
        return "json"
    if "$" in text and not legend:
        _refuse_sokoban(lines)
    first_words = {line.split(None, 1)[0] for line in sample}
    if "type" in first_words and len(first_words & {"height", "width", "map"}) > 1:
        return "movingai"
    headers = (set(re.findall("[a-z]+", line)) for line in sample if "cell" in line)
    if any(len(words & {*"ewns", "cell"}) > 3 for words in headers):
        return "pyamaze"
    if legend.keys().isdisjoint(("wall", "separator", "width")) and _is_drawing(lines, sample):
        return "micromouse"
    return "mms" if not legend and _is_mms(sample) else None


def _refuse_sokoban(lines: list[str]) -> None:
    """A level has a player and as many boxes as places for them, on a floor of spaces."""
    level = "".join(line for line in lines if "#" in line and not line.strip(" #@$.*+\t"))
    boxes, places = level.count("$"), level.count(".") + level.count("+")
    if boxes == places > 0 and ("@" in level or "+" in level) and " " in level:
        raise MazeError("this is a Sokoban level, where boxes are pushed; it is not a maze")


def _is_drawing(lines: list[str], sample: list[str]) -> bool:
    """Lines of posts take turns with lines of rooms, which have no posts."""
    if any("\u2500" <= line[0] < "\u2580" for line in sample):
        from mazekit.formats.thin_walls import box_pitch

        return box_pitch(lines) > 2
    posts = [line for line in sample if line[0] in "o+" and re.match(_POSTS, line)]
    rows = [line for line in sample if line[0] in "o+|" or not has_words(line)]
    only_posts = not "".join(posts).strip("+ sg") and 2 * len(posts) > len(rows)
    has_walls = only_posts or any("-" in line for line in posts)
    is_solid = any("++" in line or "oo" in line for line in rows)  # as a wall of cells is
    return has_walls and len(posts) > 1 and 3 * len(posts) > len(rows) and not is_solid


def _is_mms(sample: list[str]) -> bool:
    """Tell a list of rooms, where each line has its own X and Y, from a grid of six columns."""
    rows = [line for line in sample if len(line) < 200 and not line.strip('0123456789.e+ \t,;|"')]
    if 2 * len(rows) <= len(sample):
        return False
    lists = [row for row in map(re.compile("[0-9.]+").findall, rows) if len(row) == 6]
    rooms = {(row[0], row[1]) for row in lists}
    xs, ys = {x for x, _ in rooms}, {y for _, y in rooms}
    fills = len(rows) == len(rooms) == len(xs) * len(ys) and "0" in xs & ys
    if any(value[0] > "1" or value == "10" for value in xs | ys):
        # A sample of a long list does not fill its rectangle, and nor does a list with a fault.
        flags = [row for row in lists if not "".join(row[2:]).strip("01.")]
        is_long = 2 * min(len(rooms), len(flags)) > max(len(rows), 6)
        is_long = is_long and (len(rooms) > 5 or len(rooms) == len(lists))
        return fills or (is_long and (len(xs) < len(rooms) or len(lists) == len(rows)))
    if fills and all(len(row.split()) == 6 and "," not in row for row in rows):
        cause = "this could be a grid of 0 and 1 or an mms list of cells"
        readings = {"numbers": "a grid of 0 and 1", "mms": "a list of cells"}
        raise AmbiguousReadingError(cause, [Choice(v, {"format": f}) for f, v in readings.items()])
    return False


def _is_json(lines: list[str], sample: list[str]) -> bool:
    """A faulty object is taken for JSON, but a faulty array may be another language's."""
    sample = [line for line in sample if not line.startswith("//")] or sample
    if sample[0][0] == "{":
        return "".join(sample[:2])[1:].lstrip().startswith('"') and '":' in "".join(sample)
    if sample[0][0] != "[":
        return False
    import json

    try:
        return any(isinstance(row, list | dict | str) for row in json.loads("\n".join(lines)))
    except (ValueError, RecursionError):
        return False
