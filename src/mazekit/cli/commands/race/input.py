"""Reading and checking what a race is given, before anything runs."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from mazekit.cli.paths import distinct_names
from mazekit.cli.source import open_maze
from mazekit.errors import MazeError
from mazekit.exploration.explorer import require_explorable
from mazekit.maze import Maze

_NOT_MAZES = (".ans", ".md", ".py", ".c", ".cpp", ".h", ".hpp", ".java")


def maze_files(paths: Iterable[str]) -> Iterator[str]:
    """Yield each file, and the files in each folder."""
    for given in paths:
        if not os.path.isdir(given):
            yield given
            continue
        files = [str(path) for path in sorted(Path(given).iterdir()) if _may_be_maze(path)]
        if not files:
            raise MazeError("this folder holds no maze files", file=given)
        yield from files


def _may_be_maze(path: Path) -> bool:
    name = path.name.lower()
    is_other = name.startswith((".", "readme")) or name.endswith(("~", *_NOT_MAZES))
    return path.is_file() and not is_other


def read_mazes(files: Sequence[str], format: str | None) -> dict[str, Maze]:
    mazes = {}
    for name, file in zip(distinct_names(files), files, strict=True):
        with open_maze(file, format) as reading:
            if len(reading.maze.goals) != 1:
                raise MazeError(f"a race needs one goal, and this has {len(reading.maze.goals)}")
            require_explorable(reading.maze)
        mazes[name] = reading.maze
    return mazes
