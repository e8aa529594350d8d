"""Naming the files that look like mazes, or are given for them, but are something else."""

from mazekit.errors import MazeError

_SIGNATURES = {
    b"PK\3\4": "a zip archive, such as a spreadsheet or .npz file; save the maze as CSV or .npy",
    b"%PDF-": "a PDF; save its maze as a picture",
    b"\x1f\x8b": "compressed with gzip; unpack it",
    b"MATLAB ": "a MATLAB .mat file; paste the array, or save it as CSV",
    **dict.fromkeys(
        (b"\x80\2", b"\x80\3", b"\x80\4", b"\x80\5"), "a Python pickle, which is unsafe to open"
    ),
}
_TILED = "a Tiled map, whose tiles do not say which are wall; export a layer as CSV"
_MARKUP = {  # all the words of a key are in the file
    ("<map", "<layer"): _TILED,
    ('"tilewidth"', '"layers"'): _TILED,
    ('"__header__"', "ldtk"): "an LDtk project; export a level as CSV",
    ("<svg",): "an SVG drawing; save it as PNG",
    ("<html",): "a web page; save the maze alone",
    ("<?xml",): "XML, in no format that mazekit reads",
    ("version https://git-lfs",): "a Git LFS pointer; fetch the file itself",
}


def refuse_binary_stranger(data: bytes) -> None:
    for signature, what in _SIGNATURES.items():
        if data.startswith(signature) and (signature[0] != ord("M") or b"MAT-file" in data[:40]):
            raise MazeError(f"this is {what}")


def refuse_text_stranger(sample: list[str]) -> None:
    """Look at a sample of lines, in lower case."""
    if sample[0].startswith("version") and ".map" in sample[-1]:
        raise MazeError("this is a MovingAI scenario, a list of queries; give the map it names")
    text = "\n".join(sample)
    for words, what in _MARKUP.items():
        if all(word in text for word in words):
            raise MazeError(f"this is {what}")


def refuse_sokoban(lines: list[str]) -> None:
    """A level has a player and as many boxes as places for them, on a floor of spaces."""
    level = "".join(line for line in lines if "#" in line and not line.strip(" #@$.*+\t"))
    boxes, places = level.count("$"), level.count(".") + level.count("+")
    if boxes == places > 0 and ("@" in level or "+" in level) and " " in level:
        raise MazeError("this is a Sokoban level, where boxes are pushed; it is not a maze")
