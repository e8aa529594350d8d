"""Telling the program to run from the tests, drafts and starter files around it."""

import re
from collections.abc import Iterable
from pathlib import Path

CPP = (".cpp", ".cc", ".cxx", ".c++")
LANGUAGES = {".c": "C", **dict.fromkeys(CPP, "C"), ".java": "Java", ".py": "Python"}

_LIKELY_NAMES = (
    *("run", "hw19", "main", "solution", "solver", "solve"),
    *("monster", "distances", "path", "maze"),
)
# By words, since "shortest" is no test.
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_TEST = re.compile(r"(conf|run|unit)?test.*", re.I)


def languages_of(files: Iterable[Path]) -> set[str]:
    """C and C++ count as one, since they are built together."""
    return {LANGUAGES[file.suffix.lower()] for file in files if file.suffix.lower() in LANGUAGES}


def without_tests(files: list[Path]) -> list[Path]:
    """Drop the tests, unless there is nothing else. Name the files from the submission's folder."""
    return [file for file in files if not _is_test(file)] or files


def likeliest(files: list[Path]) -> list[Path]:
    """Keep the best named, and of those the shallowest. More than one left is a tie."""
    best = min(map(_rank, files), default=None)
    return [file for file in files if _rank(file) == best]


def _is_test(file: Path) -> bool:
    return any(map(_TEST.fullmatch, _WORD.findall(str(file))))


def _rank(file: Path) -> tuple[int, int]:
    name = file.name.removesuffix(".py")
    place = _LIKELY_NAMES.index(name) if name in _LIKELY_NAMES else len(_LIKELY_NAMES)
    return place, len(file.parts)
