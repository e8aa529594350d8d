"""From a file or a string to a Maze, whatever its format."""

import os
import stat
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import BinaryIO, NamedTuple

from mazekit.errors import AmbiguousInputError, MazeError, require_choice
from mazekit.formats.banner import without_banner
from mazekit.formats.detect import binary_format, is_writing, text_format
from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.text import plain_lines
from mazekit.grid import MAX_CELLS, CellLike
from mazekit.maze import Maze

# Each format's module and function. A module is imported only when a file needs it.
READERS = {
    "bricks": ("bricks", "read"),
    "goal": ("goal", "read"),
    "treasure": ("treasure", "read"),
    "puzzle": ("puzzle", "read"),
    "cs50": ("cs50", "read"),
    "pacman": ("pacman", "read"),
    "numbers": ("number_grid", "read"),
    "numbers-swapped": ("number_grid", "read_swapped"),
    "movingai": ("movingai", "read"),
    "image": ("image", "read"),
    "micromouse": ("micromouse", "read"),
    "mms": ("mms", "read"),
    "maz": ("maz", "read"),
    "pyamaze": ("pyamaze", "read"),
}
_BINARY = ("image", "maz")  # these read bytes, and the rest read lines

_MAX_BYTES = 5 * MAX_CELLS  # room for the largest maze in UTF-32, with its line ends
_CHUNK = 1 << 24


class EmptyError(MazeError):
    """There is nothing in the input but white space."""


class Reading(NamedTuple):
    """A maze, with what is needed to speak of the file that it came from."""

    maze: Maze
    format: str
    parsed: ParsedMaze


def load(
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    start: CellLike | None = None,
    goal: CellLike | None = None,
) -> Maze:
    """Read the maze in a file, as `parse` would. A file that cannot be opened raises OSError."""
    name = os.fsdecode(path)
    with open(path, "rb") as file, error_location(name):
        reading = read(read_bytes(file), format, start, goal)
    for warning in reading.parsed.warnings:
        warnings.warn(f"{name}: {warning}", stacklevel=2)
    return reading.maze


def parse(
    text: str | bytes,
    format: str | None = None,
    *,
    start: CellLike | None = None,
    goal: CellLike | None = None,
) -> Maze:
    """Read a maze from text or bytes. The format is detected unless `format` names it.

    `start` and `goal` replace the maze's own. Bad input raises MazeError, with its line and column.
    What is read in a way that may surprise, such as water as wall, gives a UserWarning.

    >>> parse("#####\\n#S X#\\n#####")
    <Maze 3x5, start 1,1, goal 1,3>
    """
    if not isinstance(text, str | bytes | bytearray):
        raise MazeError(f"parse takes text or bytes, not {type(text).__name__}; load takes a path")
    reading = read(text, format, start, goal)
    for warning in reading.parsed.warnings:
        warnings.warn(warning, stacklevel=2)
    return reading.maze


def read(
    data: str | bytes,
    format: str | None,
    start: CellLike | None,
    goal: CellLike | None,
    *,
    strict: bool = True,
) -> Reading:
    """Do what `parse` does, and keep the format, the warnings and the places of the cells.

    Unless `strict`, a maze that breaks its format's rules is given back, with its `parsed.faults`.
    """
    format, parsed = _draft(data, format)
    if start is None:
        parsed = parsed._replace(faults=[*parsed.faults, *_start_faults(parsed)])
    with error_location(None, parsed):
        if strict and parsed.faults:
            raise parsed.faults[0]
        return Reading(_finish(parsed, format, start, goal), format, parsed)


def _draft(data: str | bytes, format: str | None) -> tuple[str, ParsedMaze]:
    if format is not None:
        require_choice("format", format, READERS)
    elif not isinstance(data, str):
        format = binary_format(data)
    if format in _BINARY:
        if isinstance(data, str):
            raise MazeError(f"the {format} format is read from bytes, not from text")
        return format, _reader(format)(bytes(data))
    lines, doubts = without_banner(plain_lines(data))
    if not any(map(str.strip, lines)):
        raise EmptyError("there is no maze: the input is empty")
    try:
        found = format or text_format(lines)
        return found, _reader(found)(lines).warning_of(doubts)
    except MazeError:
        if format is None and is_writing(lines):  # which line a reader stopped at says nothing
            raise MazeError("this text is not a maze in any format that mazekit reads") from None
        raise


def _reader(format: str) -> Callable[[bytes | list[str]], ParsedMaze]:
    module, function = READERS[format]
    try:
        reader: Callable[..., ParsedMaze] = getattr(
            import_module(f"mazekit.formats.{module}"), function
        )
    except ModuleNotFoundError as error:  # `./hw19` has the standard library alone
        if error.name != "PIL":
            raise
        raise MazeError("reading an image needs Pillow; use the installed mazekit") from None
    return reader


def _start_faults(parsed: ParsedMaze) -> Iterator[MazeError]:
    yield from parsed.start_faults
    if parsed.start_mark and parsed.start is None:
        line, column = parsed.place((0, 0))
        cause = f"the maze has no start; mark one '{parsed.start_mark}'"
        yield AmbiguousInputError(cause, "start", joint=", or", line=line, column=column)


def _finish(parsed: ParsedMaze, format: str, start: CellLike | None, goal: CellLike | None) -> Maze:
    goals = parsed.goals if goal is None else [goal]
    try:
        return Maze(parsed.grid, parsed.start if start is None else start, goals)
    except MazeError as error:
        if format != "numbers" or error.cell is None:
            raise
        cause = f"{error.cause}, unless this file has 0 for wall"
        raise AmbiguousInputError(cause, "format", ["numbers-swapped"], cell=error.cell) from None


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
def error_location(file: str | None, parsed: ParsedMaze | None = None) -> Iterator[None]:
    """Give any MazeError from the block its `file`, and the line and column of its cell."""
    try:
        yield
    except MazeError as error:
        error.file = error.file or file
        if parsed and error.cell and error.line is None:
            error.line, error.column = parsed.place(error.cell)
        raise
