"""Mazes with thin walls between rooms. Room (r, c) becomes the tile (2r + 1, 2c + 1)."""

from itertools import product

from mazekit.formats.parsed import ParsedMaze
from mazekit.grid import FLOOR, WALL, Cell, Grid, require_size

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8  # the bits of a room's walls


def tile_of(row: int, col: int) -> Cell:
    return Cell(2 * row + 1, 2 * col + 1)


def contest_start(grid: Grid) -> Cell:
    """Give the bottom left room, where a micromouse sets out."""
    return Cell(grid.rows - 2, 1)


def contest_goals(grid: Grid) -> list[Cell]:
    """List the one, two or four rooms in the centre."""
    middles = ({(size // 2 - 1) // 2, size // 4} for size in (grid.rows, grid.cols))
    return [tile_of(*room) for room in product(*middles)]


def contest_draft(walls: bytes, cols: int) -> ParsedMaze:
    """Like `draft_of`, with the start and the goals of a micromouse contest."""
    parsed = draft_of(walls, cols)
    return parsed._replace(start=contest_start(parsed.grid), goals=contest_goals(parsed.grid))


def draft_of(walls: bytes, cols: int) -> ParsedMaze:
    """Build the tiles from each room's bits, in row order. A wall that either side has, stands."""
    rows, width = len(walls) // cols, 2 * cols + 1
    require_size(2 * rows + 1, width)
    # Each room draws its north and west sides on one sheet, and its south and east on another.
    rooms = (bytes(width) + bytes([WALL, FLOOR]) * cols + bytes(1)) * rows + bytes(width)
    sheets = [bytearray(rooms), bytearray(rooms)]
    steps = {NORTH: -width, WEST: -1, SOUTH: width, EAST: 1}
    for side, step in steps.items():
        doors = walls.translate(bytes(WALL if bits & side else FLOOR for bits in range(256)))
        for row in range(rows):
            first = (2 * row + 1) * width + 1
            line = doors[row * cols : (row + 1) * cols]
            sheets[step > 0][first + step : first + step + 2 * cols : 2] = line
    return _merge(sheets[0], sheets[1], width)


def _merge(upper: bytearray, lower: bytearray, width: int) -> ParsedMaze:
    # Only one room speaks for each side on the border.
    lower[:width], lower[::width] = upper[:width], upper[::width]
    upper[-width:], upper[width - 1 :: width] = lower[-width:], lower[width - 1 :: width]
    one, other = int.from_bytes(upper), int.from_bytes(lower)
    grid = Grid.from_tiles(len(upper) // width, width, (one & other).to_bytes(len(upper)))
    if one == other:
        return ParsedMaze(grid)
    first = Cell(*divmod((one ^ other).to_bytes(len(upper)).index(1), width))
    count = (one ^ other).bit_count()
    warning = f"walls listed from one side only are read as walls: {count}, the first at {first}"
    return ParsedMaze(grid, warnings=[warning])
