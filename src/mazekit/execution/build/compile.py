"""From a source file, a folder or a command to a program that can be run."""

import os
import re
import shlex
import shutil
from collections.abc import Iterable
from pathlib import Path

from mazekit.errors import MazeError
from mazekit.execution.build.directory import BuildDirectory, Built
from mazekit.execution.build.languages import build, interpreter_of
from mazekit.execution.program import Program, find_tool, is_python
from mazekit.execution.sandbox import is_quick_to_copy


def prepare(
    source: str | Path,
    folder: Path,
    *,
    hidden: Iterable[Path] = (),
    library: Path | None = None,
    sandboxed: bool = True,
) -> Built:
    """Make a program of a file, a folder or a command, in a new `folder` that the caller removes.

    Neither the build nor the program sees `hidden`, which may list the source itself. Both can use
    the headers and Python modules in `library`. Raises MazeError if there is no such source,
    BuildError if it is faulty, and StartError if a tool is missing.
    """
    secrets = tuple(Path(os.path.realpath(path)) for path in hidden)
    shop = BuildDirectory(folder.resolve(), [], secrets, library, sandboxed)
    if not os.path.exists(source):
        return Built(shop.equip(_command(str(source))), is_command=True)
    built = build(shop.copy_from(Path(source)))
    start_in = built.program.folder or (shop.folder if os.path.isdir(source) else None)
    copied = shop.folder if start_in and is_quick_to_copy(shop.folder) else None
    program = built.program.showing(shop.folder)._replace(folder=start_in, copied=copied)
    return built._replace(program=shop.equip(program))


def paths_in(source: str | Path) -> list[Path]:
    """List the files and folders that make up a source. Raise MazeError if there is no such one."""
    words = [str(source)]
    if not os.path.exists(source):
        first, *arguments = _words(str(source))
        words = [first, *arguments] if os.sep in first else arguments
    return [Path(word) for word in words if os.path.exists(word) and not _is_shared(Path(word))]


def _is_shared(path: Path) -> bool:
    """Tell a part of the system, which every program may need, from a program's own file."""
    real = path.resolve()
    if real.is_dir():
        return real in map(Path, ("/", "/dev", "/proc", "/tmp", "/usr", "/usr/bin", "/usr/lib"))
    is_tool = real.parent in map(Path, ("/bin", "/usr/bin")) or is_python(path)
    return is_tool or not real.is_file()


def _words(command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError:
        words = []
    if os.path.islink(command):
        raise MazeError(f"it is a link to {os.readlink(command)}, which is missing", file=command)
    if not words or not shutil.which(words[0]):
        raise MazeError("there is no such file, folder or command", file=command or "''")
    for word in words[1:2]:
        if re.fullmatch(r"[^-\s]\S*\.(py|sh|js|rb|pl|java)", word) and not os.path.exists(word):
            raise MazeError(f"there is no file {word}", file=command)
    return words


def _command(command: str) -> Program:
    """A command runs where it was typed, and sees the files that it names."""
    first, *arguments = _words(command)
    tool = find_tool(first)
    if os.sep in first and (interpreter := interpreter_of(Path(tool.command[0]))):
        tool = interpreter.with_arguments(*tool.command).showing(*tool.visible)
    elif ((home := Path(tool.command[0]).resolve().parent.parent) / "pyvenv.cfg").exists():
        tool = tool.showing(*find_tool(str(home / "bin/python")).visible)  # pip installed it
    own = (Path(os.path.abspath(path)) for path in paths_in(command))
    return tool.with_arguments(*arguments).showing(*own)._replace(folder=Path.cwd())
