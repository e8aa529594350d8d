"""From a file or a string to a Maze, whatever its format."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, NamedTuple

from mazekit.errors import MazeError, require_choice
from mazekit.formats import bricks, goal, treasure
from mazekit.formats.draft import Draft
from mazekit.formats.page import Page
from mazekit.formats.text import plain_lines
from mazekit.grid import MAX_CELLS, CellLike
from mazekit.maze import Maze

READERS = {
    "bricks": (bricks.WALLS, bricks.read),
    "goal": (goal.WALLS, goal.read),
    "treasure": (treasure.WALLS, treasure.read),
}

_MAX_BYTES = 5 * MAX_CELLS  # room for the largest maze in UTF-32, with its line ends
_CHUNK = 1 << 24


class EmptyError(MazeError):
    """There is nothing in the input but white space."""


class Reading(NamedTuple):
    """A maze, with what is needed to speak of the file that it came from."""

    maze: Maze
    format: str
    draft: Draft


def load(
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    start: CellLike | None = None,
    goal: CellLike | None = None,
) -> Maze:
    """Read the maze in a file, as `parse` would. A file that cannot be opened raises OSError."""
    with open(path, "rb") as file, blame(os.fsdecode(path)):
        return parse(read_bytes(file), format, start=start, goal=goal)


def parse(
    text: str | bytes,
    format: str | None = None,
    *,
    start: CellLike | None = None,
    goal: CellLike | None = None,
) -> Maze:
    """Read a maze from text or bytes. The format is detected unless `format` names it.

    `start` and `goal` replace the maze's own. Bad input raises MazeError, with its line and column.

    >>> parse("#####\\n#S X#\\n#####")
    <Maze 3x5, start 1,1, goal 1,3>
    """
    if not isinstance(text, str | bytes | bytearray):
        raise MazeError(f"parse takes text or bytes, not {type(text).__name__}; load takes a path")
    return read(text, format, start, goal).maze


def read(
    data: str | bytes, format: str | None, start: CellLike | None, goal: CellLike | None
) -> Reading:
    """Do what `parse` does, and keep the format and the places of the cells."""
    if format is not None:
        require_choice("format", format, READERS)
    lines = plain_lines(data)
    if not any(map(str.strip, lines)):
        raise EmptyError("there is no maze: the input is empty")
    page = Page(lines, READERS[format][0] if format else _walls_of(lines))
    format = format or _format_of(page)
    draft = READERS[format][1](page)
    with blame(None, draft):
        return Reading(_finish(draft, start, goal), format, draft)


def _finish(draft: Draft, start: CellLike | None, goal: CellLike | None) -> Maze:
    if start is None and draft.start is None:
        line, column = draft.place((0, 0))
        cause = f"the maze has no start; mark one '{draft.start_mark}', or give --start R,C"
        raise MazeError(cause, line=line, column=column)
    goals = draft.goals if goal is None else [goal]
    maze = Maze(draft.grid, draft.start if start is None else start, goals)
    if draft.check:
        draft.check(Maze(draft.grid, draft.start or start))
    return maze


def _walls_of(lines: list[str]) -> str:
    """Decide between `#` and `b` walls. Rows have many, and a title or a legend has few."""
    sample = "".join(lines[:200] + lines[-200:])
    runs = sum(map(sample.lower().count, ("bb", "bc", "cb", "cc")))
    is_bricks = runs > sample.count("##") or ("#" not in sample and "b" in sample.lower())
    return bricks.WALLS if is_bricks else goal.WALLS


def _format_of(page: Page) -> str:
    if page.walls == bricks.WALLS:
        return "bricks"
    inside = (page.inside() or "".join(page.lines[:200]).replace(" ", "")).lower()
    like_treasure = sum(map(inside.count, ".0123456789mp"))
    return "treasure" if like_treasure > sum(map(inside.count, " sx")) else "goal"


def read_bytes(file: BinaryIO) -> bytes:
    """Read all of a file or pipe, unless it is too long to be a maze."""
    status = os.fstat(file.fileno())
    size = status.st_size if stat.S_ISREG(status.st_mode) else 0
    chunks: list[bytes] = []
    total = 0
    while max(size, total) <= _MAX_BYTES:
        if not (chunk := file.read(_CHUNK)):
            return b"".join(chunks)
        chunks.append(chunk)
        total += len(chunk)
    raise MazeError(f"the input is too large: the limit is {MAX_CELLS} cells (2^26)")


@contextmanager
def blame(file: str | None, draft: Draft | None = None) -> Iterator[None]:
    """Give any MazeError from the block its `file`, and the line and column of its cell."""
    try:
        yield
    except MazeError as error:
        error.file = error.file or file
        if draft and error.cell and error.line is None:
            error.line, error.column = draft.place(error.cell)
        raise
