"""Reading a command's FILE."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from mazekit.cli.streams import tell
from mazekit.errors import MazeError
from mazekit.formats.reader import Reading, blame, read, read_bytes
from mazekit.grid import Cell

# The library asks its caller for a missing end. A command's user gives it as an option.
_REMEDIES = {
    "the maze has no start": "give --start R,C",
    "the maze has no goal": "mark one, or give --goal R,C",
}


@contextmanager
def open_maze(
    file: str,
    format: str | None = None,
    start: Cell | None = None,
    goal: Cell | None = None,
    *,
    strict: bool = True,
) -> Iterator[Reading]:
    """Read `file`, or standard input for `-`. Errors inside the block name the file and place.

    Outside the course formats a maze may have no start. Use it inside the block, and the error for
    that names the option.
    """
    name = "standard input" if file == "-" else file
    with blame(name):
        reading = read(_content(file), format, start, goal, strict=strict)
    for warning in reading.draft.warnings:
        tell(f"warning: {name}: {warning}")
    with blame(name, reading.draft):
        try:
            yield reading
        except MazeError as error:
            lack = error.cause.partition(";")[0]
            if lack in _REMEDIES:
                error.cause = f"{lack}; {_REMEDIES[lack]}"
            raise


def _content(file: str) -> bytes:
    if file != "-":
        with open(file, "rb") as stream:
            return read_bytes(stream)
    if sys.stdin is None:
        raise MazeError("it is closed; name a file")
    if sys.stdin.isatty():
        tell("Type or paste a maze, then press Ctrl-D.")
    return read_bytes(sys.stdin.buffer)
