"""Compiling a submission: choose its language, run the compiler, and give a program to run."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from mazekit.execution.build.command import command_program, interpreter_of
from mazekit.execution.build.directory import BuildDirectory, BuildError, BuiltProgram
from mazekit.execution.build.entry_point import CPP, languages_of, main_script
from mazekit.execution.build.java import compile_java
from mazekit.execution.build.make import find_makefile, make, with_tools
from mazekit.execution.program import Program, find_tool, own_python
from mazekit.execution.sandbox import is_quick_to_copy

_ARCHIVES = (".zip", ".tar", ".gz", ".tgz", ".7z", ".rar")
_C_MAIN = re.compile(rb"\bmain\s*\(")
_MAGIC_NUMBERS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")  # ELF and Mach-O


def prepare(
    source: str | Path,
    folder: Path,
    *,
    hidden: Iterable[Path] = (),
    library: Path | None = None,
    sandboxed: bool = True,
) -> BuiltProgram:
    """Make a program of a file, a folder or a command, in a new `folder` that the caller removes.

    Neither the build nor the program sees `hidden`, which may list the source itself. Both can use
    the headers and Python modules in `library`. Raises MazeError if there is no such source,
    BuildError if it is faulty, and StartError if a tool is missing.
    """
    resolved = tuple(Path(os.path.realpath(path)) for path in hidden)
    directory = BuildDirectory(folder.resolve(), [], resolved, library, sandboxed)
    if not os.path.exists(source):
        return BuiltProgram(directory.configure(command_program(str(source))), is_command=True)
    built = _build(directory.copy_from(Path(source)))
    start_in = built.program.folder or (directory.folder if os.path.isdir(source) else None)
    copied = directory.folder if start_in and is_quick_to_copy(directory.folder) else None
    program = built.program.showing(directory.folder)._replace(folder=start_in, copied=copied)
    return built._replace(program=directory.configure(program))


def _build(directory: BuildDirectory) -> BuiltProgram:
    """Make a program of the files in the directory, or raise BuildError."""
    makefile = find_makefile(directory)
    if makefile is None:
        return _build_by_language(directory)
    made, log = make(directory, makefile.parent)
    directory = directory.rescanned()
    # A Makefile for Java or Python often leaves nothing that can be run as it is.
    built = _run_script(directory) or (made and (_executable(made) or _shell_script(made)))
    built = built or _build_by_language(directory)
    program = built.program._replace(folder=makefile.parent)
    is_script = len(program.command) > 1
    return BuiltProgram(with_tools(program) if is_script else program, log + built.log)


def _build_by_language(directory: BuildDirectory) -> BuiltProgram:
    for builder in _BUILDERS:
        if built := builder(directory):
            return built
    if directory.with_suffix(*_ARCHIVES):
        raise BuildError("found an archive and no source; unpack it first")
    raise BuildError("found no source in a known language, and nothing else to run")


def _executable(file: Path) -> BuiltProgram | None:
    """Run a script or a binary as it is. Give None for any other file."""
    if interpreter := interpreter_of(file):
        return BuiltProgram(interpreter.with_arguments(file))
    with file.open("rb") as stream:
        is_binary = stream.read(4) in _MAGIC_NUMBERS
    if is_binary:
        file.chmod(0o755)
        return BuiltProgram(Program((str(file),)))
    return _shell_script(file) if file.suffix == ".sh" else None


def _shell_script(script: Path) -> BuiltProgram:
    return BuiltProgram(find_tool("sh").with_arguments(script))


def _run_script(directory: BuildDirectory) -> BuiltProgram | None:
    return _executable(directory.folder / "run") if Path("run") in directory.files else None


def _compile_c(directory: BuildDirectory) -> BuiltProgram | None:
    sources = directory.with_suffix(".c", *CPP)
    texts = ((directory.folder / file).read_bytes() for file in sources)
    is_mixed = len(languages_of(directory.files)) > 1
    if not sources or (is_mixed and not any(map(_C_MAIN.search, texts))):
        return None
    is_cpp = any(file.suffix != ".c" for file in sources)
    compiler = find_tool("g++" if is_cpp else "gcc")
    options = ("-O2", "-Wall", "-std=gnu++20" if is_cpp else "-std=gnu17")
    names = (f"./{file}" for file in sources)  # so that no name is taken for an option
    output = directory.folder / ".program"
    log = directory.run_tool(compiler.with_arguments(*options, *names, "-o", output, "-lm"))
    # A compiler outside the system has its libraries there too.
    return BuiltProgram(Program((str(output),), compiler.visible), log)


def _python(directory: BuildDirectory) -> BuiltProgram | None:
    scripts, folder = directory.with_suffix(".py"), directory.folder
    if not scripts:
        return None
    return BuiltProgram(own_python().with_arguments(folder / main_script(scripts, folder)))


def _single_file(directory: BuildDirectory) -> BuiltProgram | None:
    return _executable(directory.folder / directory.files[0]) if len(directory.files) == 1 else None


# Each gives None if the files are not its kind. The first that gives a program is used.
_BUILDERS = (_run_script, _compile_c, compile_java, _python, _single_file)
