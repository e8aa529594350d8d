"""The mms simulator's `.num` files: `X Y N E S W` for each room. 1 is a wall, and Y grows north."""

import re

from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.room_list import extent, read_rooms
from mazekit.formats.thin_walls import contest_draft

_OPENS_WITH_NUMBERS = re.compile(r"[\s\"]*[0-9]+[\s,;|\"]+[0-9]")


def read(lines: list[str]) -> ParsedMaze:
    top = next((place for place, line in enumerate(lines) if _OPENS_WITH_NUMBERS.match(line)), 0)
    rooms = read_rooms(enumerate(lines[top:], top + 1), "XYNESW", least=0)
    xs, ys = extent(rooms, least=0)
    return contest_draft(bytes(rooms[x, y].ones for y in reversed(ys) for x in xs), len(xs))
