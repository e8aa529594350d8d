"""Choosing a submission's entry point among its tests, drafts and starter files."""

import re
from collections.abc import Iterable
from pathlib import Path

from mazekit.execution.build.directory import BuildError

CPP = (".cpp", ".cc", ".cxx", ".c++")
LANGUAGES = {".c": "C", **dict.fromkeys(CPP, "C"), ".java": "Java", ".py": "Python"}

_LIKELY_NAMES = (
    *("run", "hw19", "main", "solution", "solver", "solve"),
    *("monster", "distances", "path", "maze"),
)
# Names are split into words, so that "shortest" is not taken for a test.
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_TEST = re.compile(r"(conf|run|unit)?test.*", re.I)


def languages_of(files: Iterable[Path]) -> set[str]:
    """C and C++ count as one, since they are built together."""
    return {LANGUAGES[file.suffix.lower()] for file in files if file.suffix.lower() in LANGUAGES}


def without_tests(files: list[Path]) -> list[Path]:
    """Drop the tests, unless there is nothing else. Paths are relative to the submission."""
    return [file for file in files if not _is_test(file)] or files


def best_named(files: list[Path]) -> list[Path]:
    """Keep the best named, and of those the shallowest. More than one left is a tie."""
    best = min(map(_rank, files), default=None)
    return [file for file in files if _rank(file) == best]


def main_script(scripts: list[Path], folder: Path) -> Path:
    """Choose the one called main, or else the best named that no other imports."""
    for name in map(Path, ("main.py", "__main__.py")):
        if name in scripts:
            return name
    scripts = without_tests(scripts)  # first, since a test imports the program
    text = b"\n".join((folder / script).read_bytes() for script in scripts)
    lines = b" ".join(re.findall(rb"^\s*(?:from|import)\s.*", text, re.M))
    imported = {"__init__", *re.findall(r"\w+", lines.decode(errors="replace"))}
    mains = best_named([script for script in scripts if script.stem not in imported] or scripts)
    if len(mains) > 1:
        raise BuildError("there are several Python programs; call the one to run main.py")
    return mains[0]


def _is_test(file: Path) -> bool:
    return any(map(_TEST.fullmatch, _WORD.findall(str(file))))


def _rank(file: Path) -> tuple[int, int]:
    name = file.name.removesuffix(".py")
    preference = _LIKELY_NAMES.index(name) if name in _LIKELY_NAMES else len(_LIKELY_NAMES)
    return preference, len(file.parts)
