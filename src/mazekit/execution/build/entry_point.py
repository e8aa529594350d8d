"""Choosing a submission's entry point among its tests, drafts and starter files."""

import re
from pathlib import Path

from mazekit.execution.build.directory import BuildDirectory, BuildError
from mazekit.execution.build.languages import Language, languages_of

_LIKELY_NAMES = (
    *("run", "hw19", "main", "solution", "solver", "solve"),
    *("monster", "distances", "path", "index", "maze"),
)
# Names are split into words, so that "shortest" is not taken for a test.
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_TEST = re.compile(r"(conf|run|unit)?test.*", re.I)
_IMPORT = re.compile(rb"^\s*(?:from|import)\s.*|\brequire(?:_relative)?\W+[\w/]+", re.M)


def sources_in(directory: BuildDirectory, language: Language) -> list[Path]:
    files = directory.with_suffix(*language.suffixes, *language.also_builds)
    return [file for file in files if set(file.parent.parts).isdisjoint(language.generated)]


def choose_language(directory: BuildDirectory) -> Language | None:
    """Take the first that it has sources in. Among several, pass over one with no entry point."""
    languages = directory.rules.languages
    names = languages_of(directory.files, languages)
    for language in languages:
        sources = sources_in(directory, language) if language.name in names else []
        if sources and (len(names) == 1 or _with_entry_point(sources, language, directory.folder)):
            return language
    return None


def without_tests(files: list[Path]) -> list[Path]:
    """Drop the tests, unless there is nothing else. Paths are relative to the submission."""
    return [file for file in files if not _is_test(file)] or files


def best_named(files: list[Path]) -> list[Path]:
    """Keep the best named, and of those the shallowest. More than one left is a tie."""
    best = min(map(_rank, files), default=None)
    return [file for file in files if _rank(file) == best]


def main_file(sources: list[Path], language: Language, folder: Path) -> Path:
    """Choose the one called main, or else the best named that no other imports."""
    sources = _with_entry_point(sources, language, folder) or sources
    main = f"main{language.suffixes[0]}"
    for name in map(Path, (main, "__main__.py")):
        if name in sources:
            return name
    sources = without_tests(sources)  # first, since a test imports the program
    lines = b" ".join(_IMPORT.findall(b"\n".join((folder / x).read_bytes() for x in sources)))
    imported = {"__init__", *re.findall(r"\w+", lines.decode(errors="replace"))}
    unused = [file for file in sources if file.stem not in imported] or sources
    by_stem = {file.with_suffix(""): file for file in unused}
    mains = best_named(list(by_stem))
    if len(mains) > 1:
        title = language.name.title()
        raise BuildError(f"there are several {title} programs; call the one to run {main}")
    return by_stem[mains[0]]


def _with_entry_point(sources: list[Path], language: Language, folder: Path) -> list[Path]:
    return [x for x in sources if re.search(language.main.encode(), (folder / x).read_bytes())]


def _is_test(file: Path) -> bool:
    return any(map(_TEST.fullmatch, _WORD.findall(str(file))))


def _rank(file: Path) -> tuple[int, int]:
    name = file.name.removesuffix(".py")
    preference = _LIKELY_NAMES.index(name) if name in _LIKELY_NAMES else len(_LIKELY_NAMES)
    return preference, len(file.parts)
