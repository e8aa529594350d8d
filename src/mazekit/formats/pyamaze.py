"""pyamaze's CSV files: `cell,E,W,N,S` for each room. Cells count from 1, and 1 means open."""

from mazekit.errors import MazeError
from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.thin_walls import FIELD, SIDES, extent, maze_from_rooms, read_rooms, tile_of

_ALL_SIDES = sum(SIDES.values())


def read(lines: list[str]) -> ParsedMaze:
    below, names = _header(lines)
    rooms = read_rooms(enumerate(lines[below:], below + 1), names, least=1)
    rows, cols = extent(rooms, least=1)
    walls = bytes(rooms[row, col].marked_sides ^ _ALL_SIDES for row in rows for col in cols)
    start = tile_of(len(rows) - 1, len(cols) - 1)
    return maze_from_rooms(walls, len(cols))._replace(start=start, goals=[tile_of(0, 0)])


def _header(lines: list[str]) -> tuple[int, list[str]]:
    """Give the header's line number, and the names of the fields in their order."""
    for number, line in enumerate(lines, 1):
        names = FIELD.findall(line.upper())
        if sorted(names) == sorted(["CELL", *SIDES]):
            cell = names.index("CELL")
            return number, [*names[:cell], "row", "column", *names[cell + 1 :]]
    raise MazeError("a pyamaze file needs the header 'cell,E,W,N,S', and no other columns")
