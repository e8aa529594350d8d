"""Mazes with thin walls between rooms. Room (r, c) becomes the tile (2r + 1, 2c + 1)."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from mazekit.errors import MazeError
from mazekit.formats.parsed import ParsedMaze
from mazekit.grid import FLOOR, WALL, Cell, Grid, require_size

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8  # the bits of a room's walls
FIELD = re.compile(r"[^\s,;|\"'()]+")
SIDES = {"N": NORTH, "E": EAST, "S": SOUTH, "W": WEST}
_WHOLE = re.compile(r"([0-9]{1,18})(?:\.0*)?(?:[eE][-+]?0+)?")


def tile_of(row: int, col: int) -> Cell:
    return Cell(2 * row + 1, 2 * col + 1)


def contest_start(grid: Grid) -> Cell:
    """Give the bottom left room, where a micromouse sets out."""
    return Cell(grid.rows - 2, 1)


def contest_goals(grid: Grid) -> list[Cell]:
    """List the one, two or four rooms in the centre."""
    middles = ({(size // 2 - 1) // 2, size // 4} for size in (grid.rows, grid.cols))
    return [tile_of(*room) for room in product(*middles)]


def contest_maze(walls: bytes, cols: int) -> ParsedMaze:
    """Like `maze_from_rooms`, with the start and the goals of a micromouse contest."""
    parsed = maze_from_rooms(walls, cols)
    return parsed._replace(start=contest_start(parsed.grid), goals=contest_goals(parsed.grid))


def maze_from_rooms(walls: bytes, cols: int) -> ParsedMaze:
    """Build the tiles from each room's bits, in row order. A wall that either side has, stands."""
    rows, width = len(walls) // cols, 2 * cols + 1
    require_size(2 * rows + 1, width)
    # Two rooms list each inner wall. To compare them, north and west sides go on one layer of
    # tiles, and south and east sides on another.
    rooms = (bytes(width) + bytes([WALL, FLOOR]) * cols + bytes(1)) * rows + bytes(width)
    layers = [bytearray(rooms), bytearray(rooms)]
    steps = {NORTH: -width, WEST: -1, SOUTH: width, EAST: 1}
    for side, step in steps.items():
        doors = walls.translate(bytes(WALL if bits & side else FLOOR for bits in range(256)))
        for row in range(rows):
            first = (2 * row + 1) * width + 1
            line = doors[row * cols : (row + 1) * cols]
            layers[step > 0][first + step : first + step + 2 * cols : 2] = line
    return _merge(layers[0], layers[1], width)


def _merge(upper: bytearray, lower: bytearray, width: int) -> ParsedMaze:
    # A side on the border is listed by one room only, so copy it to the other layer.
    lower[:width], lower[::width] = upper[:width], upper[::width]
    upper[-width:], upper[width - 1 :: width] = lower[-width:], lower[width - 1 :: width]
    # As big integers, the layers are combined at C speed: a tile is floor (1) if both say so.
    one, other = int.from_bytes(upper), int.from_bytes(lower)
    grid = Grid.from_tiles(len(upper) // width, width, (one & other).to_bytes(len(upper)))
    if one == other:
        return ParsedMaze(grid)
    first = Cell(*divmod((one ^ other).to_bytes(len(upper)).index(1), width))
    count = (one ^ other).bit_count()
    warning = f"walls listed from one side only are read as walls: {count}, the first at {first}"
    return ParsedMaze(grid, warnings=[warning])


class Room(NamedTuple):
    """One line of a room list, as mms and pyamaze write them."""

    marked_sides: int  # the bits of the sides that are marked 1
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
