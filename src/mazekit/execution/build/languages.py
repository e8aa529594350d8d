"""The languages that a submission may be written in, one row each. A rules file may add more."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from mazekit.errors import MazeError

PLACEHOLDER = re.compile(r"\{(\w+)\}")
_PLACEHOLDERS = ("sources", "main", "program", "flags", "heap")
_KEYS = ("suffixes", "build", "run", "packages")  # those that a rules file may set


class Language(NamedTuple):
    """How to build and run the files with one of `suffixes`.

    In a command, `{sources}` stands for all those files, `{main}` for the one that starts the
    program, `{program}` for a path that the build may write to, `{flags}` for the warning flags,
    and `{heap}` for the megabytes that a garbage collector may use under the memory limit.
    """

    name: str
    suffixes: tuple[str, ...]
    run: tuple[str, ...] = ("{program}",)
    build: tuple[str, ...] = ()
    time_factor: float = 1  # multiplies the default time limit
    flags: tuple[str, ...] = ()
    also_builds: tuple[str, ...] = ()  # the suffixes of another language's sources
    main: str = ""  # a regular expression that only a file with an entry point matches
    generated: tuple[str, ...] = ()  # folders of files that its tools write or download
    packages: tuple[str, ...] = ()  # what Debian and Ubuntu call its tools
    trivial: str = ""  # a program that must work, to tell a broken tool from a faulty source


_C_MAIN = r"\bmain\s*\("
_C_ARGUMENTS = ("{sources}", "-o", "{program}", "-lm")

# Where a submission has programs in several languages, the earliest here is used.
_ROWS = (
    Language(
        "cpp",
        (".cpp", ".cc", ".cxx", ".c++"),
        build=("g++", "-O2", "-std=gnu++20", "{flags}", *_C_ARGUMENTS),
        flags=("-Wall",),
        also_builds=(".c",),
        main=_C_MAIN,
        packages=("g++",),
        trivial="#include <cstdio>\nint main() {}",
    ),
    Language(
        "c",
        (".c",),
        build=("gcc", "-O2", "-std=gnu17", "{flags}", *_C_ARGUMENTS),
        flags=("-Wall",),
        main=_C_MAIN,
        packages=("gcc",),
        trivial="#include <stdio.h>\nint main(void) { return 0; }",
    ),
    Language(
        "java",
        (".java",),
        build=(
            *("javac", "-J-XX:TieredStopAtLevel=1", "-proc:none", "-Xlint:all,-serial,-path"),
            *("-encoding", "UTF-8", "-d", "{program}", "{sources}"),
        ),
        run=("java", "-cp", "{program}", "{main}"),
        time_factor=4,
        packages=("default-jdk-headless",),
        trivial="class Sound { public static void main(String[] words) {} }",
    ),
    Language(
        "csharp",
        (".cs",),
        build=("mcs", "-optimize", "-debug", "-r:System.Numerics", "-out:{program}", "{sources}"),
        run=("mono", "--debug", "{program}"),
        time_factor=4,
        generated=("bin", "obj"),
        packages=("mono-mcs", "mono-runtime", "libmono-system-numerics4.0-cil"),
        trivial="class Sound { static void Main() {} }",
    ),
    Language(
        "go",
        (".go",),
        build=("go", "build", "-o", "{program}", "{sources}"),
        time_factor=2,
        main=r"(?m)^func main\(",
        packages=("golang-go",),
        trivial="package main\nfunc main() {}",
    ),
    Language(
        "rust",
        (".rs",),
        build=(
            *("rustc", "-O", "--edition=2021", "--error-format=short", "--crate-name=main"),
            *("-o", "{program}", "{main}"),
        ),
        time_factor=2,
        main=r"\bfn main\s*\(",
        generated=("target",),
        packages=("rustc",),
        trivial="fn main() {}",
    ),
    Language("python", (".py",), run=("python3", "{main}"), time_factor=10, trivial="pass"),
    Language(
        "javascript",
        (".js", ".mjs", ".cjs"),
        # Node's own limit on the stack is 1 MB, and the system gives it 8.
        run=("node", "--max-old-space-size={heap}", "--stack-size=7000", "{main}"),
        trivial=";",
        time_factor=4,
        generated=("node_modules",),
        packages=("nodejs",),
    ),
)
LANGUAGES = {language.name: language for language in _ROWS}


def with_built_in(added: Iterable[Language]) -> tuple[Language, ...]:
    """List the `added` languages first. One with a built-in name takes that language's place."""
    by_name = {language.name: language for language in added}
    return *by_name.values(), *(row for row in _ROWS if row.name not in by_name)


def languages_of(files: Iterable[Path], languages: Iterable[Language] = _ROWS) -> set[str]:
    """Name the languages of some files. C beside C++ counts as C++, since they build together."""
    suffixes = {file.suffix.lower() for file in files}
    names = set()
    for language in languages:
        if suffixes.intersection(language.suffixes):
            names.add(language.name)
            suffixes.difference_update(language.suffixes, language.also_builds)
    return names


def read_language(name: str, table: object) -> Language:
    """Read `[languages.NAME]` of a rules file. Raise MazeError, naming the key that is wrong."""
    place = f"languages.{name}"
    if not isinstance(table, Mapping):
        raise MazeError(f"{place} must be a table, with suffixes, build and run")
    for key in table:
        if key not in _KEYS:
            raise MazeError(f"{place}.{key} is not a key; a language has {', '.join(_KEYS)}")
    fields = {key: _words(f"{place}.{key}", value) for key, value in table.items()}
    language = LANGUAGES.get(name, Language(name, ()))._replace(**fields)  # type: ignore[arg-type]
    if not language.suffixes or not all(re.fullmatch(r"\.[^./]+", x) for x in language.suffixes):
        raise MazeError(f'{place}.suffixes must list how file names end, such as [".rb"]')
    if not all(re.fullmatch(r"[a-z0-9][a-z0-9+.-]+", name) for name in language.packages):
        raise MazeError(f'{place}.packages must list Debian packages, such as ["ruby"]')
    if not language.run or (not language.build and language.run == ("{program}",)):
        raise MazeError(f'{place}.run must be a command, such as ["ruby", "{{main}}"]')
    return language._replace(suffixes=tuple(map(str.lower, language.suffixes)))


def _words(key: str, value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(word, str) and word for word in value):
        raise MazeError(f"{key} must be a list of words, each in quotes")
    for word in value:
        for name in PLACEHOLDER.findall(word):
            if name not in _PLACEHOLDERS:
                known = ", ".join(f"{{{name}}}" for name in _PLACEHOLDERS)
                raise MazeError(f"{key} has {{{name}}}, which is not one of {known}")
            if name in ("sources", "flags") and word != f"{{{name}}}":
                raise MazeError(f"{key} must have {{{name}}} as a word of its own")
    return tuple(value)
