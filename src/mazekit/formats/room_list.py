"""Files with a line for each room: its two coordinates, and a 0 or a 1 for each side."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from mazekit.errors import MazeError
from mazekit.formats.thin_walls import EAST, NORTH, SOUTH, WEST
from mazekit.grid import require_size

FIELD = re.compile(r"[^\s,;|\"'()]+")
SIDES = {"N": NORTH, "E": EAST, "S": SOUTH, "W": WEST}
_WHOLE = re.compile(r"([0-9]{1,18})(?:\.0*)?(?:[eE][-+]?0+)?")


class Room(NamedTuple):
    ones: int  # the bits of the sides that are marked 1
    line: int


def read_rooms(
    lines: Iterable[tuple[int, str]], names: Sequence[str], least: int
) -> dict[tuple[int, int], Room]:
    """Read numbered lines whose fields are `names`: sides, and two coordinates from `least`."""
    rooms: dict[tuple[int, int], Room] = {}
    for number, line in lines:
        if not FIELD.search(line):
            continue
        values = _values(line, number, names, least)
        first, second = (value for name, value in values.items() if name not in SIDES)
        if earlier := rooms.get((first, second)):
            cause = f"the cell ({first}, {second}) is listed again, after line {earlier.line}"
            raise MazeError(cause, line=number, column=1)
        rooms[first, second] = Room(sum(bit * values[side] for side, bit in SIDES.items()), number)
    if not rooms:
        raise MazeError("no cells are listed")
    return rooms


def _values(line: str, number: int, names: Sequence[str], least: int) -> dict[str, int]:
    fields = list(FIELD.finditer(line))
    if len(fields) != len(names):
        cause = f"a cell needs six numbers, {' '.join(names)}, but this line has {len(fields)}"
        raise MazeError(cause, line=number, column=fields[:7][-1].start() + 1)
    values = {}
    for name, field in zip(names, fields, strict=True):
        whole = _WHOLE.fullmatch(field[0])
        values[name] = value = int(whole[1]) if whole else -1
        if not (value in (0, 1) if name in SIDES else value >= least):
            wanted = "0 or 1" if name in SIDES else f"a whole number from {least}"
            cause = f"{name} must be {wanted}, not {field[0][:20]!r}"
            raise MazeError(cause, line=number, column=field.start() + 1)
    return values


def extent(rooms: Mapping[tuple[int, int], Room], least: int) -> tuple[range, range]:
    """Give the range of each coordinate, and refuse a list that does not fill them."""
    firsts, seconds = (range(least, max(values) + 1) for values in zip(*rooms, strict=True))
    require_size(2 * len(firsts) + 1, 2 * len(seconds) + 1)
    if len(rooms) < len(firsts) * len(seconds):
        missing = next((a, b) for a in firsts for b in seconds if (a, b) not in rooms)
        raise MazeError(f"no line lists the cell {missing}")
    return firsts, seconds
