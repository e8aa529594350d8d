"""Scripts that stand between make and the C compilers, so that a Makefile cannot change a mark.

Each logs its arguments and then runs the real compiler. From the log we know which sources are in
the program, and can compile each again under the course's own flags.
"""

import os
import re
import shlex
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from mazekit.execution.build.directory import BuildDirectory
from mazekit.execution.build.languages import LANGUAGES
from mazekit.execution.program import find_tool

_NAMES = ("cc", "gcc", "c++", "g++", "clang", "clang++")
# A Makefile may give a compiler's version, or its full path.
_COMPILER = re.compile(
    rb"(?<![\w./+)}-])(?:/[\w./-]*/)?((?:g?cc|[cg]\+\+|clang(?:\+\+)?|c[89]9)(?:-\d+)?)(?![\w./+-])"
)
_FOLDER, _LOG = ".compilers", "log"
_SCRIPT = """#!/bin/sh
printf '%%s\\0' $# %(name)s "$PWD" "$@" >> %(log)s
for word; do
    shift
    case $word in %(dropped)s) ;; *) set -- "$@" "$word" ;; esac
done
exec %(compiler)s "$@" %(added)s
"""
_WARNINGS_AS_ERRORS = "-Werror*|-pedantic-errors|--pedantic-errors"
_SUFFIXES = (*LANGUAGES["c"].suffixes, *LANGUAGES["cpp"].suffixes)
# The options that decide what a source means. One that stands alone has its value in the next word.
_WITH_VALUE = ("-D", "-U", "-I", "-include", "-iquote", "-isystem")
_MEANING = (*_WITH_VALUE, "-std=", "-ansi", "-pthread", "-fopenmp", "-fpermissive")


class Compilation(NamedTuple):
    """One source that make compiled, from `folder`. `source` is relative to the build directory."""

    source: Path
    folder: Path
    is_cpp: bool
    options: tuple[str, ...]


def install_wrappers(directory: BuildDirectory, makefiles: Sequence[Path]) -> Path:
    """Write the scripts, and give the folder to put first on the PATH."""
    rules, folder = directory.rules, directory.folder / _FOLDER
    is_ruled = rules.flags is not None or bool(rules.sanitizer)
    names = set(_NAMES)
    for makefile in makefiles:
        text = makefile.read_bytes()
        names.update(map(bytes.decode, _COMPILER.findall(text)))
        if is_ruled:
            makefile.unlink()  # it may be read-only
            makefile.write_bytes(_COMPILER.sub(rb"\1", text))
    folder.mkdir()
    for name in filter(shutil.which, names):
        (folder / name).write_text(
            _SCRIPT
            % {
                "name": name,
                "log": shlex.quote(str(folder / _LOG)),
                "dropped": _WARNINGS_AS_ERRORS if is_ruled else "''",
                "compiler": shlex.quote(find_tool(name).command[0]),
                "added": shlex.join(rules.sanitizer),
            }
        )
        (folder / name).chmod(0o755)
    return folder


def remove_wrappers(directory: BuildDirectory) -> list[Compilation]:
    """Remove the scripts, and give what they logged. Make could have written anything there."""
    folder, words = directory.folder / _FOLDER, []
    if (log := folder / _LOG).resolve() == log and log.is_file():
        words = os.fsdecode(log.read_bytes()).split("\0")
    shutil.rmtree(folder, ignore_errors=True)
    return list(dict.fromkeys(_compilations(iter(words), directory.rescanned())))


def warnings_under_flags(directory: BuildDirectory, compilations: Sequence[Compilation]) -> str:
    """Compile each source as we would without a Makefile, and give what the compiler says."""
    logs = []
    for source, folder, is_cpp, options in compilations:
        # Some warnings come from the optimiser, so it must run, and always at the same level.
        words = ("-O2", *options, *(directory.rules.flags or ()), "-S", "-o", os.devnull)
        compiler = find_tool("g++" if is_cpp else "gcc")._replace(folder=folder)
        logs.append(directory.run_tool(compiler.with_arguments(*words, directory.folder / source)))
    return "".join(logs)


def _compilations(words: Iterator[str], directory: BuildDirectory) -> Iterator[Compilation]:
    sources = {directory.folder / file: file for file in directory.with_suffix(*_SUFFIXES)}
    with suppress(ValueError):  # the log has ended
        for count in words:
            name, folder, *arguments = islice(words, int(count) + 2)
            if not Path(folder).is_relative_to(directory.folder):
                folder = str(directory.folder)
            for word in arguments:
                if source := sources.get(Path(os.path.normpath(Path(folder, word)))):
                    is_cpp = "++" in name or source.suffix != ".c"
                    yield Compilation(source, Path(folder), is_cpp, _options(arguments))


def _options(arguments: list[str]) -> tuple[str, ...]:
    pairs = zip(["", *arguments], arguments, strict=False)
    kept = (word for before, word in pairs if word.startswith(_MEANING) or before in _WITH_VALUE)
    return tuple(word.replace("-isystem", "-I") for word in kept)  # which would hide warnings
