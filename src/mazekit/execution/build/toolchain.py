"""Building and running sources by their language's row: filling in its two commands."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from mazekit.execution.build.directory import BuildDirectory, BuiltProgram
from mazekit.execution.build.entry_point import main_file
from mazekit.execution.build.languages import PLACEHOLDER, Language
from mazekit.execution.program import Program, find_tool, own_python

Values = Mapping[str, str | Sequence[str]]  # by placeholder: a part of a word, or whole words


def compile_sources(
    directory: BuildDirectory, language: Language, sources: list[Path], start_in: Path = Path()
) -> BuiltProgram:
    """Run the build command, if there is one, in the subfolder `start_in`."""
    values = {
        "sources": as_arguments([file.relative_to(start_in) for file in sources]),
        "program": str(directory.folder / ".program.out"),
        "flags": _flags(directory, language),
    }
    if any("{main}" in word for word in (*language.build, *language.run)):
        values["main"] = str(directory.folder / main_file(sources, language, directory.folder))
    if not language.build:
        return BuiltProgram(command_of(language.run, values))
    compiler = command_of(language.build, values)
    log = directory.run_tool(compiler._replace(folder=directory.folder / start_in))
    # A compiler outside the system has its libraries there too.
    return BuiltProgram(command_of(language.run, values).showing(*compiler.visible), log)


def compile_go(directory: BuildDirectory, language: Language, sources: list[Path]) -> BuiltProgram:
    """Go takes the files of one folder, and from there finds the module's other packages."""
    sources = [file for file in sources if not file.stem.endswith("_test")] or sources
    folder = main_file(sources, language, directory.folder).parent
    return compile_sources(directory, language, [x for x in sources if x.parent == folder], folder)


def command_of(words: Sequence[str], values: Values) -> Program:
    """Fill in a command, and find its tool. Raise StartError if that is not installed."""
    first, *arguments = _filled(words, values)
    if PLACEHOLDER.search(words[0]):
        return Program((first, *arguments))
    return (own_python() if first == "python3" else find_tool(first)).with_arguments(*arguments)


def as_arguments(files: Sequence[Path]) -> list[str]:
    return [f"./{file}" for file in files]  # so that no name is taken for an option


def _filled(words: Sequence[str], values: Values) -> Iterator[str]:
    """A placeholder with no value, which is `{heap}`, is left for the launch to fill."""
    for word in words:
        whole = PLACEHOLDER.fullmatch(word)
        if whole and not isinstance(value := values.get(whole[1], word), str):
            yield from value
        else:
            yield PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), word)


def _flags(directory: BuildDirectory, language: Language) -> tuple[str, ...]:
    """A course's flags are for C and C++, the languages that have some of their own."""
    rules = directory.rules
    if not language.flags:
        return ()
    return rules.sanitizer or (language.flags if rules.flags is None else rules.flags)
