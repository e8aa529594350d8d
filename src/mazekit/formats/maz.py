"""Binary micromouse files: a byte of wall bits for each room, column by column from the south."""

from mazekit.errors import MazeError
from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.thin_walls import contest_maze

_SIDES = {256: 16, 1024: 32}  # the classic contest, and the half-size one


def read(data: bytes) -> ParsedMaze:
    if len(data) not in _SIDES:
        raise MazeError(f"a binary .maz file has 256 or 1024 bytes, but this one has {len(data)}")
    side = _SIDES[len(data)]
    return contest_maze(b"".join(data[y::side] for y in reversed(range(side))), side)
