"""The private copy of a submission, in which compilers and make are run."""

import os
import shutil
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple, Self

from mazekit.execution.limits import MEGABYTE, Limits
from mazekit.execution.program import Program
from mazekit.execution.result import Outcome
from mazekit.execution.session import run

BUILD_LIMITS = Limits(seconds=60, memory=2048 * MEGABYTE, processes=64)
_IGNORED = ("__MACOSX", "__pycache__", "CMakeFiles")


class BuildError(Exception):
    """The source is at fault. `log` is what the compiler said."""

    def __init__(self, cause: str, log: str = "") -> None:
        super().__init__(cause)
        self.log = log


class BuiltProgram(NamedTuple):
    program: Program
    log: str = ""  # the compiler's warnings
    is_command: bool = False


class BuildDirectory(NamedTuple):
    """`files` are relative to `folder`. No link is listed, so we can safely open them ourselves."""

    folder: Path
    files: list[Path]
    hidden: tuple[Path, ...]
    library: Path | None
    sandboxed: bool

    def copy_from(self, source: Path) -> Self:
        self.folder.mkdir(parents=True, exist_ok=True)
        if not source.is_dir():
            shutil.copy(source, self.folder)
            return self._replace(files=[Path(source.name)])
        root = source.resolve()
        for path in contents(root, {*self.hidden, self.folder}):
            copy = self.folder / path.relative_to(root)
            if path.is_symlink():  # following it here would bring in what the sandbox hides
                copy.symlink_to(os.readlink(path))
            elif path.is_dir():
                copy.mkdir()
            else:
                shutil.copy2(path, copy)
        return self.rescanned()

    def rescanned(self) -> Self:
        files = (path for path in contents(self.folder) if not path.is_symlink() and path.is_file())
        return self._replace(files=[file.relative_to(self.folder) for file in files])

    def with_suffix(self, *suffixes: str) -> list[Path]:
        return [file for file in self.files if file.suffix.lower() in suffixes]

    def configure(self, program: Program) -> Program:
        """Give a program our hidden paths and sandbox setting, and the library to import."""
        program = program._replace(hidden=self.hidden, sandboxed=self.sandboxed)
        if self.library is None:
            return program
        path = str(self.library)
        return program.showing(self.library).with_environment(PYTHONPATH=path, CPATH=path)

    def run_tool(self, tool: Program) -> str:
        """Run a compiler or make here, and give what it said, or raise BuildError."""
        tool = tool._replace(writable=(self.folder,), folder=tool.folder or self.folder)
        result = run(self.configure(tool), BUILD_LIMITS)
        log = (result.stdout + result.stderr).decode(errors="replace")
        if result.outcome is not Outcome.OK:
            raise BuildError(f"{os.path.basename(tool.command[0])} {result.detail}", log)
        return log


def contents(root: Path, skipped: Collection[Path] = ()) -> Iterator[Path]:
    """Yield the files, folders and links under a folder, shallowest first. Follow no link.

    What tools leave behind, such as a virtual environment, is left out.
    """
    folders = [root]
    for folder in folders:
        for path in sorted(folder.iterdir()):
            if path in skipped or path.name.startswith(".") or path.name in _IGNORED:
                continue
            if path.is_symlink() or path.is_file():
                yield path
            elif path.is_dir() and not os.path.exists(path / "pyvenv.cfg"):
                folders.append(path)
                yield path
