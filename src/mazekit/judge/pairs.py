"""Pairing the mazes in a folder with their answers, by their names.

Ours are `NAME.in` and `NAME.ans`. A course may have `inputs/maze1` and `expected/expected1`, or
`input1.txt` beside `output1.txt`.
"""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from mazekit.errors import MazeError

_MAZE_WORDS = ("input", "in", "maze", "testcase", "test", "case")
# Where a case has several answers, the first of these decides: an `output` may be a student's.
_ANSWER_WORDS = ("expected", "answer", "ans", "correct", "solution", "sol", "output", "out")
_PLAIN_SUFFIXES = ("", "txt", *_MAZE_WORDS, *_ANSWER_WORDS)


def find_pairs(folder: str | os.PathLike[str]) -> list[tuple[Path, Path | None]]:
    """List each maze with its answer, if any, in order of name, with numbers by their value."""
    if not os.path.isdir(folder):
        raise MazeError("there is no such folder of cases", file=os.fspath(folder))
    mazes, answers = candidates(Path(folder))
    if not mazes:
        cause = "there are no cases: no file is named NAME.in, or like inputs/maze1 or input1.txt"
        raise MazeError(cause, file=os.fspath(folder))
    is_ours = mazes[0].suffix.lower() == ".in" and mazes[0].parent == Path(folder)
    key_of = _stem if is_ours else _key
    first = min(map(_answer_rank, answers), default=0)
    answers = [file for file in answers if is_ours or _answer_rank(file) == first]
    _by_key(mazes, _stem)  # which names the case
    answer_of = _by_key(answers, key_of)
    maze_of = _by_key(mazes, key_of) if answers else {}
    for key, answer in answer_of.items():
        if key not in maze_of:
            wanted = f"{key}.in" if is_ours else "maze"
            raise MazeError(f"there is no {wanted} for this answer", file=str(answer))
    return [(file, answer_of.get(key_of(file))) for file in mazes]


def candidates(folder: Path) -> tuple[list[Path], list[Path]]:
    """List the files that are named like mazes, and those that are named like answers."""
    entries = _entries(folder)
    ours = [[x for x in entries if x.suffix.lower() == suffix] for suffix in (".in", ".ans")]
    if ours[0]:
        return ours[0], ours[1]
    beside = [x for x in entries if x.is_file() and x.suffix[1:].lower() in _PLAIN_SUFFIXES]
    inside = {
        role: [file for x in entries if _is_folder_of(x, role) for file in _entries(x)]
        for role in (_MAZE_WORDS, _ANSWER_WORDS)
    }
    if not any(inside.values()) and _is_folder_of(folder, _MAZE_WORDS[:3]):
        named = beside
    else:
        named = inside[_MAZE_WORDS] or [x for x in beside if _has_word(x.name, _MAZE_WORDS)]
    answers = inside[_ANSWER_WORDS] + [
        x for x in dict.fromkeys(named + beside) if _has_word(x.name, _ANSWER_WORDS)
    ]
    return [x for x in named if x not in answers and _may_be_maze(x)], answers


def _entries(folder: Path) -> list[Path]:
    return sorted((x for x in folder.iterdir() if x.name[0] != "."), key=_natural_order)


def _natural_order(file: Path) -> tuple[list[str | int], str]:
    parts = re.split("([0-9]+)", file.stem.lower())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], file.name


def _words(name: str) -> list[str]:
    """Split a name into numbers and words, each in the singular."""
    words = re.findall(r"[0-9]+|[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    return [word if word == "ans" else word.removesuffix("s") or word for word in words]


def _has_word(name: str, words: Iterable[str]) -> bool:
    return not set(words).isdisjoint(_words(name))


def _is_folder_of(path: Path, words: Iterable[str]) -> bool:
    return path.is_dir() and set(words).issuperset(_words(path.absolute().name) or [""])


def _may_be_maze(file: Path) -> bool:
    return file.stem.lower() not in ("readme", "license", "thumbs", "desktop") and not file.is_dir()


def _stem(file: Path) -> str:
    return file.stem


def _key(file: Path) -> str:
    """Keep what tells a case from the others: `maze01` and `expected_1.txt` both give "1"."""
    words = (word for word in _words(file.name) if word not in _PLAIN_SUFFIXES)
    return " ".join(str(int(word)) if word.isdecimal() else word for word in words)


def _answer_rank(file: Path) -> int:
    words = _words(f"{file.parent.name} {file.name}")
    return min(rank for rank, word in enumerate(_ANSWER_WORDS) if word in words)


def _by_key(files: list[Path], key_of: Callable[[Path], str]) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for file in files:
        if (first := found.setdefault(key_of(file), file)) != file:
            raise MazeError(f"it has the same name as {first.name}", file=str(file))
    return found
