"""Running make, and finding what it made."""

import os
import re
import shutil
from pathlib import Path

from mazekit.execution.build.directory import BuildDirectory, BuildError, contents
from mazekit.execution.build.entry_point import best_named, languages_of, without_tests
from mazekit.execution.program import KNOWN_TOOLS, Program, find_tool, own_python
from mazekit.execution.result import StartError

MAKEFILES = ("GNUmakefile", "makefile", "Makefile")
_LIBRARY = re.compile(r".*\.(o|a|dylib|so(\.\d+)*)")
_NOT_FOUND = re.compile(
    r"([\w+.-]+): (?:No such file or directory|(?:[Cc]ommand )?not found)$", re.M
)
_TOOLS = ("make", "cc", "gcc", "c++", "g++", "clang", "clang++", "javac", "java")


def find_makefile(directory: BuildDirectory) -> Path | None:
    """Find one that is beside the source or above it. A zip often wraps both in a folder."""
    for file in directory.files:
        if file.name in MAKEFILES:
            others = [other for other in directory.files if file.parent not in other.parents]
            is_outermost = not languages_of(others) and Path("run") not in others
            return directory.folder / file if is_outermost else None
    return None


def make(directory: BuildDirectory, folder: Path) -> tuple[Path | None, str]:
    """Run make in `folder`. Give the program that it made, if any, and its log."""
    before = _executables(directory.folder)
    # -B rebuilds everything: a submitted binary may be stale, and would hide the warnings.
    tool = with_tools(find_tool("make").with_arguments("-B"))._replace(folder=folder)
    try:
        log = directory.run_tool(tool)
    except BuildError as error:
        for name in _NOT_FOUND.findall(error.log):
            if KNOWN_TOOLS.fullmatch(name) and not shutil.which(name):
                raise StartError(f"its Makefile needs {name}, which is not installed") from None
        raise
    after = _executables(directory.folder)
    made = [path for path, stamp in after.items() if before.get(path) != stamp]
    made = made or [path for path in after if path == folder / "hw19"]  # the course's name for it
    return _entry_point(made, directory.folder), log


def with_tools(program: Program) -> Program:
    """Offer the compilers and Python to make, or to a script that it made, wherever they are."""
    tools = [*(find_tool(name) for name in _TOOLS if shutil.which(name)), own_python()]
    folders = [os.path.dirname(tool.command[0]) for tool in tools]
    path = os.pathsep.join([folders[-1], os.environ.get("PATH", ""), os.defpath])
    visible = (path for tool in tools for path in tool.visible)
    return program.showing(*visible).with_environment(PATH=path)


def _executables(folder: Path) -> dict[Path, tuple[int, ...]]:
    """Give each executable's inode and times, so that we can tell which make has changed."""
    stamps: dict[Path, tuple[int, ...]] = {}
    for path in contents(folder):
        is_inside = folder in Path(os.path.realpath(path)).parents
        if is_inside and path.is_file() and not _LIBRARY.fullmatch(path.name):
            status = path.stat()
            if status.st_mode & 0o100:
                stamps[path] = path.lstat().st_ino, status.st_ctime_ns, status.st_mtime_ns
    return stamps


def _entry_point(programs: list[Path], folder: Path) -> Path | None:
    best = best_named(without_tests([path.relative_to(folder) for path in programs]))
    if len(best) > 1:
        names = ", ".join(map(str, best))
        raise BuildError(f"make built several programs ({names}); call the one to run main")
    return folder / best[0] if best else None
