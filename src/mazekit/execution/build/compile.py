"""Compiling a submission: choose its language, run the compiler, and give a program to run."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from mazekit.execution.build.command import command_program, interpreter_of, paths_in
from mazekit.execution.build.csharp import compile_csharp
from mazekit.execution.build.directory import (
    NO_RULES,
    BuildDirectory,
    BuildError,
    BuildRules,
    BuiltProgram,
)
from mazekit.execution.build.entry_point import choose_language, sources_in
from mazekit.execution.build.java import compile_java
from mazekit.execution.build.languages import LANGUAGES
from mazekit.execution.build.make import MAKEFILES, find_makefile, make, with_tools
from mazekit.execution.build.toolchain import compile_go, compile_sources
from mazekit.execution.build.wrappers import warnings_under_flags
from mazekit.execution.launch import JAVA_FLAGS
from mazekit.execution.program import Program, find_tool, is_python
from mazekit.execution.sandbox import is_quick_to_copy

_ARCHIVES = (".zip", ".tar", ".gz", ".tgz", ".7z", ".rar")
_MAGIC_NUMBERS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")  # ELF and Mach-O
# The languages that need more than their two commands filled in.
_COMPILERS = {"java": compile_java, "csharp": compile_csharp, "go": compile_go}


def prepare(
    source: str | Path,
    folder: Path,
    *,
    hidden: Iterable[Path] = (),
    library: Mapping[str, bytes] | None = None,
    sandboxed: bool = True,
    rules: BuildRules = NO_RULES,
) -> BuiltProgram:
    """Make a program of a file, a folder or a command, in a new `folder` that the caller removes.

    Neither the build nor the program sees `hidden`, which may list the source itself. Both can use
    the headers and Python modules in `library`. Raises MazeError if there is no such source,
    BuildError if it is faulty, and StartError if a tool is missing.
    """
    resolved = tuple(Path(os.path.realpath(path)) for path in hidden)
    directory = BuildDirectory(folder.resolve(), [], resolved, sandboxed, rules)
    if not os.path.exists(source):
        return _command(str(source), directory.with_library(library))
    directory = directory.copy_from(Path(source)).with_library(library)
    try:
        built = _build(directory)
    except BuildError as error:
        error.language = choose_language(directory.rescanned())
        raise
    start_in = built.program.folder or (directory.folder if os.path.isdir(source) else None)
    copied = directory.folder if start_in and is_quick_to_copy(directory.folder) else None
    program = built.program.showing(directory.folder)._replace(folder=start_in, copied=copied)
    return built._replace(program=directory.configure(program))


def _command(command: str, directory: BuildDirectory) -> BuiltProgram:
    """A command is in the language of the files that it names."""
    built = BuiltProgram(directory.configure(command_program(command)), is_command=True)
    named = [path for path in paths_in(command) if path.is_file()]
    return _with_language(built, directory._replace(folder=Path.cwd(), files=named))


def _build(directory: BuildDirectory) -> BuiltProgram:
    """Make a program of the files in the directory, or raise BuildError."""
    if makefile := find_makefile(directory):
        return _build_with_make(directory, makefile.parent)
    if name := directory.rules.executable:
        raise BuildError(
            f"{_why_no_makefile(directory)}, and the rules ask for one that makes {name}"
        )
    return _run_script(directory) or _build_by_language(directory)


def _why_no_makefile(directory: BuildDirectory) -> str:
    if makefiles := [file for file in directory.files if file.name in MAKEFILES]:
        return f"there is source outside the folder of {makefiles[0]}, with no Makefile above it"
    if archives := directory.with_suffix(*_ARCHIVES):
        return f"there is no Makefile outside {archives[0]}, which is not unpacked"
    return "there is no Makefile"


def _build_with_make(directory: BuildDirectory, folder: Path) -> BuiltProgram:
    made, log, compilations = make(directory, folder)
    directory = directory.rescanned()
    if compiled := [each.source for each in compilations]:
        in_use = directory._replace(files=list(dict.fromkeys(compiled)))
    else:
        in_use = directory
    built = None if directory.rules.executable else _run_script(directory, in_use)
    if made and not built:
        built = _with_language(_executable(made) or _shell_script(made), in_use)
    # A Makefile for Java or Python often leaves nothing that can be run as it is.
    built = built or _build_by_language(directory)
    if directory.rules.flags is None:
        log += built.log
    elif compilations:
        log = warnings_under_flags(directory, compilations)
    else:
        log = built.log or _own_warnings(directory)
    program = built.program._replace(folder=folder)
    is_script = len(program.command) > 1
    return built._replace(program=with_tools(program, directory) if is_script else program, log=log)


def _own_warnings(directory: BuildDirectory) -> str:
    """Give what our own build says of the sources, for a Makefile that ran no C compiler."""
    with suppress(BuildError):
        return _build_by_language(directory).log
    return ""


def _build_by_language(directory: BuildDirectory) -> BuiltProgram:
    if language := choose_language(directory):
        compiler = _COMPILERS.get(language.name, compile_sources)
        built = compiler(directory, language, sources_in(directory, language))
        return _with_language(built, directory)
    if len(directory.files) == 1 and (alone := _executable(directory.folder / directory.files[0])):
        return alone
    if directory.with_suffix(*_ARCHIVES):
        raise BuildError("found an archive and no source; unpack it first, or use one zip or tar")
    raise BuildError("found no source in a known language, and nothing else to run")


def _with_language(built: BuiltProgram, directory: BuildDirectory) -> BuiltProgram:
    """Say what a program is written in, which decides its time limit and how it is read."""
    language = built.language or choose_language(directory)
    if language is None:
        return built
    if language.name == "java" and os.path.basename(built.program.command[0]) != "java":
        options = " ".join(JAVA_FLAGS)  # for the java that its script starts
        built = built._replace(program=built.program.with_environment(JDK_JAVA_OPTIONS=options))
    sources = (directory.folder / file for file in sources_in(directory, language))
    return built._replace(language=language, sources=tuple({*built.sources, *sources}))


def _executable(file: Path) -> BuiltProgram | None:
    """Run a script or a binary as it is. Give None for any other file."""
    if interpreter := interpreter_of(file):
        built = BuiltProgram(interpreter.with_arguments(file))
        if is_python(Path(interpreter.command[0])):  # whatever its name ends in
            return built._replace(language=LANGUAGES["python"], sources=(file,))
        return built
    with file.open("rb") as stream:
        is_binary = stream.read(4) in _MAGIC_NUMBERS
    if is_binary:
        file.chmod(0o755)
        return BuiltProgram(Program((str(file),)))
    return _shell_script(file) if file.suffix == ".sh" else None


def _shell_script(script: Path) -> BuiltProgram:
    return BuiltProgram(find_tool("sh").with_arguments(script))


def _run_script(
    directory: BuildDirectory, in_use: BuildDirectory | None = None
) -> BuiltProgram | None:
    built = _executable(directory.folder / "run") if Path("run") in directory.files else None
    return built and _with_language(built, in_use or directory)
