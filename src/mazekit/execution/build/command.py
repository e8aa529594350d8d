"""Programs that need no build: a quoted command, or a script with a `#!` line."""

import os
import re
import shlex
import shutil
from pathlib import Path

from mazekit.errors import MazeError
from mazekit.execution.build.directory import BuildError
from mazekit.execution.program import KNOWN_TOOLS, Program, find_tool, is_python


def paths_in(source: str | Path) -> list[Path]:
    """List the files and folders that make up a source. Raise MazeError if there is no such one."""
    words = [str(source)]
    if not os.path.exists(source):
        first, *arguments = _split(str(source))
        words = [first, *arguments] if os.sep in first else arguments
    return [path for path in map(Path, filter(os.path.exists, words)) if not _is_system_path(path)]


def _is_system_path(path: Path) -> bool:
    """Tell a part of the system, which every program may need, from a program's own file."""
    real = path.resolve()
    if real.is_dir():
        return real in map(Path, ("/", "/dev", "/proc", "/tmp", "/usr", "/usr/bin", "/usr/lib"))
    is_tool = real.parent in map(Path, ("/bin", "/usr/bin")) or is_python(path)
    return is_tool or not real.is_file()


def _split(command: str) -> list[str]:
    """Split a command as a shell would. Raise MazeError if its program or script is missing."""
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


def command_program(command: str) -> Program:
    """A command runs where it was typed, and sees the files that it names."""
    first, *arguments = _split(command)
    tool = find_tool(first)
    if os.sep in first and (interpreter := interpreter_of(Path(tool.command[0]))):
        tool = interpreter.with_arguments(*tool.command).showing(*tool.visible)
    elif ((prefix := Path(tool.command[0]).resolve().parent.parent) / "pyvenv.cfg").exists():
        tool = tool.showing(*find_tool(str(prefix / "bin/python")).visible)  # pip installed it
    own = (Path(os.path.abspath(path)) for path in paths_in(command))
    return tool.with_arguments(*arguments).showing(*own)._replace(folder=Path.cwd())


def interpreter_of(script: Path) -> Program | None:
    """Read a `#!` line. It is untrusted, so it can name only what is on our PATH."""
    with script.open("rb") as file:
        line = file.readline(256).removeprefix(b"\xef\xbb\xbf")
    words = os.fsdecode(line[2:]).split() if line.startswith(b"#!") else []
    if words and os.path.basename(words[0]) == "env":
        words = [word for word in words[1:] if word != "-S"]
    if not words:
        return None
    name = os.path.basename(words[0])
    if re.fullmatch(r"(python|pypy)2[\d.]*", name):
        raise BuildError(f"{script.name} asks for {name}, and only Python 3 is run")
    if shutil.which(name) is None and not KNOWN_TOOLS.fullmatch(name):
        raise BuildError(f"{script.name} asks for {name}, which is not installed")
    return find_tool(name).with_arguments(*words[1:])
