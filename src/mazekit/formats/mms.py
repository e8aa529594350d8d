"""The mms simulator's `.num` files: `X Y N E S W` for each room. 1 is a wall, and Y grows north."""

import re

from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.thin_walls import contest_maze, extent, read_rooms

_OPENS_WITH_NUMBERS = re.compile(r"[\s\"]*[0-9]+[\s,;|\"]+[0-9]")


def read(lines: list[str]) -> ParsedMaze:
    top = next((index for index, line in enumerate(lines) if _OPENS_WITH_NUMBERS.match(line)), 0)
    rooms = read_rooms(enumerate(lines[top:], top + 1), "XYNESW", least=0)
    xs, ys = extent(rooms, least=0)
    return contest_maze(bytes(rooms[x, y].marked_sides for y in reversed(ys) for x in xs), len(xs))
