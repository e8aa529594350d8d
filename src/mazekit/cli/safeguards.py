"""Checks made before other people's programs are run, while nothing can yet be lost."""

import os
from collections.abc import Iterable
from pathlib import Path

from mazekit.cli.streams import tell
from mazekit.errors import MazeError
from mazekit.execution.build.entry_point import CPP

_SOURCES = (".py", ".java", ".sh", ".c", ".h", ".hpp", *CPP)


def warn_of_nesting(own_files: Iterable[Path], owner: str) -> None:
    """Programs are hidden from each other, which can leave a folder without a file it needs."""
    paths = {path.resolve(): path for path in own_files}
    for real, path in paths.items():
        for outer in paths.keys() & real.parents:
            tell(f"mazekit: {path} belongs to another {owner}, so {paths[outer]} will not see it.")


def require_destination(file: str, inputs: Iterable[Path], kinds: str) -> None:
    """Refuse a file for results that could not be written, or that would replace an input."""
    folder = os.path.dirname(os.path.realpath(file))
    if not os.path.exists(file):
        if not os.path.isdir(folder) or not os.access(folder, os.W_OK):
            raise MazeError("its folder does not exist, or cannot be written to", file=file)
    elif any(path.exists() and path.samefile(file) for path in inputs):
        raise MazeError(f"this is {kinds}; write the results elsewhere", file=file)
    elif file.lower().endswith(_SOURCES):  # as when the name is forgotten in `--csv *.c`
        raise MazeError("this is source code; write the results elsewhere", file=file)
