"""Cells, directions, diagonal rules, and the flat layout of tiles that every kernel shares."""

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple, Protocol, Self, SupportsIndex, TypeAlias

from mazekit.errors import MazeError, OutsideError, brief, require_choice

MAX_CELLS = 2**26

# One byte a tile. A wall is 0, so any open tile is true. Treasure worth n is FLOOR + n.
WALL = 0
FLOOR = 1
MONSTER = 11
TREASURES = {FLOOR + worth: worth for worth in range(1, 10)}


class Cell(NamedTuple):
    """A square of a maze, counted from 0 at the top left."""

    row: int
    col: int

    def __str__(self) -> str:
        return f"{self.row},{self.col}"

    def step(self, direction: "Direction | str") -> "Cell":
        """Give the next cell in a `Direction`, or in one that is named as a route names it.

        >>> Cell(2, 3).step(Direction.EAST), Cell(2, 3).step("north-west")
        (Cell(row=2, col=4), Cell(row=1, col=2))
        """
        if isinstance(direction, Direction):
            down, right = direction.value
        else:
            require_choice("direction", direction, STEP_NAMES)
            down, right = STEPS[STEP_NAMES.index(direction)]
        return Cell(self.row + down, self.col + right)


_new_tuple = tuple.__new__  # makes a Cell in half the time of `Cell(row, col)`


class ArrayLike(Protocol):
    """A NumPy array, as a type checker can know one without NumPy."""

    @property
    def ndim(self) -> int: ...
    def __iter__(self) -> Iterator[Any]: ...


CellLike: TypeAlias = Sequence[SupportsIndex] | ArrayLike
Cells: TypeAlias = CellLike | Iterable[CellLike]  # one cell, or several


class Direction(Enum):
    """The four ways to step, clockwise. Each value is the change of (row, col)."""

    NORTH = (-1, 0)
    EAST = (0, 1)
    SOUTH = (1, 0)
    WEST = (0, -1)


class Diagonal:
    """A rule for diagonal steps. `diagonal=True` means `Diagonal()`.

    `cost` is the length of such a step, from 1 to 2. With `cut_corners` it needs only the cell
    that it enters to be open. Otherwise the two cells that it passes between must be open too.

    >>> Diagonal(cost=1, cut_corners=True)
    Diagonal(cost=1.0, cut_corners=True)
    """

    __slots__ = ("_cost", "_cut_corners")

    def __init__(self, cost: float = 2**0.5, cut_corners: bool = False) -> None:
        if not (is_number(cost) and 1 <= cost <= 2):
            raise MazeError(f"a diagonal step must cost from 1 to 2, not {brief(cost)}")
        if not _is_flag(cut_corners):
            raise MazeError(f"cut_corners must be True or False, not {brief(cut_corners)}")
        self._cost, self._cut_corners = float(cost), bool(cut_corners)

    @property
    def cost(self) -> float:
        return self._cost

    @property
    def cut_corners(self) -> bool:
        return self._cut_corners

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Diagonal):
            return NotImplemented
        return (self.cost, self.cut_corners) == (other.cost, other.cut_corners)

    def __hash__(self) -> int:
        return hash((self.cost, self.cut_corners))

    def __reduce__(self) -> tuple[Any, ...]:
        return Diagonal, (self.cost, self.cut_corners)

    def __repr__(self) -> str:
        return f"Diagonal(cost={self.cost}, cut_corners={self.cut_corners})"


def is_number(value: Any) -> bool:
    """Say whether `value` is one real number, of Python's or of NumPy's. NaN is not."""
    is_single = hasattr(value, "__float__") and getattr(value, "ndim", 0) == 0
    is_real = getattr(getattr(value, "dtype", None), "kind", "f") not in "cSU"  # complex, or text
    return is_single and is_real and bool(value == value)


def as_float(value: Any) -> float:
    """Give a number as Python's float, or else NaN. NumPy's narrow types overflow in checks."""
    try:
        return float(value) if isinstance(value, (int, float)) or is_number(value) else float("nan")
    except OverflowError:  # a whole number that is too large for a float
        return float("inf" if value > 0 else "-inf")


def _is_flag(value: Any) -> bool:
    """Python takes nearly anything for true, even "never", so only 0, 1 and None will do."""
    return value is None or (is_number(value) and value in (0, 1))


OCTILE = Diagonal()


def as_diagonal(diagonal: object) -> Diagonal | None:
    """Give the rule that a `diagonal` argument stands for, or None for no diagonal steps."""
    if isinstance(diagonal, Diagonal):
        return diagonal
    if isinstance(diagonal, bool) or _is_flag(diagonal):
        return OCTILE if diagonal else None
    raise MazeError(
        "diagonal must be True, False or a rule such as Diagonal(cost=1, cut_corners=True), "
        f"not {brief(diagonal)}"
    )


# The change of (row, col) in each direction, as the kernels number them.
STEPS = (*(direction.value for direction in Direction), (-1, 1), (1, 1), (1, -1), (-1, -1))
_DIAGONAL_NAMES = ("north-east", "south-east", "south-west", "north-west")
STEP_NAMES = (*(direction.name.lower() for direction in Direction), *_DIAGONAL_NAMES)


def beside(cell: Cell) -> Iterator[tuple[Direction, Cell]]:
    """Yield each direction, clockwise from north, with the cell that lies that way."""
    for direction in Direction:
        down, right = direction.value
        yield direction, Cell(cell.row + down, cell.col + right)


def manhattan(cell: tuple[int, int], other: tuple[int, int]) -> int:
    """Give the Manhattan distance: the steps from one cell to the other if there were no walls."""
    return abs(cell[0] - other[0]) + abs(cell[1] - other[1])


def as_cell(pair: Any, role: str = "cell") -> Cell:
    """Turn any pair of whole numbers, NumPy's included, into a Cell."""
    try:
        row, col = pair
        return _new_tuple(Cell, (operator.index(row), operator.index(col)))
    except (TypeError, ValueError):
        cause = f"the {role} must be a (row, col) pair of whole numbers, not {brief(pair)}"
        raise MazeError(cause) from None


def is_scalar(value: Any) -> bool:
    """Say whether `value` has no items. An array with no axes only looks iterable."""
    return not isinstance(value, Iterable) or getattr(value, "ndim", None) == 0


def one_or_several(cells: Any) -> list[Any]:
    """List what a caller gave as one cell or as several. The cells are still to be checked."""
    if is_scalar(cells) or isinstance(cells, str | bytes):
        return [cells]
    items = list(cells)
    return [tuple(items)] if items and is_scalar(items[0]) else items


def cell_inside(pair: Any, rows: int, cols: int, role: str = "cell") -> Cell:
    """Like `as_cell`, and refuse a cell that is not among `rows` by `cols`."""
    row, col = cell = as_cell(pair, role)
    if not (0 <= row < rows and 0 <= col < cols):
        raise OutsideError(
            f"the {role} {cell} is outside the maze, which runs from 0,0 to {rows - 1},{cols - 1}"
        )
    return cell


def require_size(rows: int, cols: int) -> None:
    """Refuse a size that no maze may have. Call it before allocating anything that large."""
    if rows < 1 or cols < 1:
        raise MazeError(f"a maze needs at least one row and one column, not {rows}x{cols}")
    if rows * cols > MAX_CELLS:
        raise MazeError(f"a {rows}x{cols} maze is too large: the limit is {MAX_CELLS} cells (2^26)")


def byte_table(mapping: Mapping[int, int], default: int = 0) -> bytes:
    """Make a table for `bytes.translate`, which recodes a whole maze without a Python loop."""
    return bytes(mapping.get(byte, default) for byte in range(256))


IS_OPEN = byte_table({WALL: 0}, default=1)


class Grid(NamedTuple):
    """Tiles in row order, inside an extra ring of wall.

    The ring makes a neighbour a fixed offset from an index, with no bounds test.
    """

    rows: int
    cols: int
    tiles: bytes

    @classmethod
    def from_tiles(cls, rows: int, cols: int, tiles: bytes | bytearray) -> Self:
        """Put the ring around `rows * cols` tiles."""
        require_size(rows, cols)
        if len(tiles) != rows * cols:  # kernels run unchecked, so the size has to be true
            raise MazeError(f"{len(tiles)} tiles do not fill a {rows}x{cols} maze")
        if cols < 32 < rows:  # a loop over so many short rows would cost more than their tiles
            stride, padded = cols + 2, bytearray((rows + 2) * (cols + 2))
            for col in range(cols):
                padded[stride + 1 + col : -stride : stride] = tiles[col::cols]
            return cls(rows, cols, bytes(padded))
        edge, view = bytes(cols + 1), memoryview(tiles)
        inner = (view[first : first + cols] for first in range(0, len(tiles), cols))
        return cls(rows, cols, bytes(2).join([edge, *inner, edge]))

    @property
    def stride(self) -> int:
        """The distance between an index and the one below it."""
        return self.cols + 2

    @property
    def offsets(self) -> tuple[int, int, int, int]:
        """What a step adds to an index, in the order of `Direction`."""
        return -self.stride, 1, self.stride, -1

    def index_of(self, cell: tuple[int, int]) -> int:
        return (cell[0] + 1) * (self.cols + 2) + cell[1] + 1

    def cell_at(self, index: int) -> Cell:
        row, col = divmod(index, self.cols + 2)
        return _new_tuple(Cell, (row - 1, col - 1))

    def tile(self, cell: tuple[int, int]) -> int:
        return self.tiles[self.index_of(cell)]

    def open_cell(self, pair: Any, role: str) -> Cell:
        """Check that `pair` is a cell that can be stood on. `role` names it in the error."""
        rows, cols, tiles = self
        row, col = cell = as_cell(pair, role)
        if 0 <= row < rows and 0 <= col < cols and tiles[(row + 1) * (cols + 2) + col + 1]:
            return cell
        cell_inside(cell, rows, cols, role)
        raise MazeError(f"the {role} {cell} is in a wall", cell=cell)

    def listed(self, cells: Any, role: str) -> list[Any]:
        """Like `one_or_several`, and take a boolean mask too. Refuse a dictionary."""
        if type(cells) is list and cells and isinstance(cells[0], tuple):
            return cells
        if isinstance(cells, Mapping):
            cause = f"the {role}s are a dictionary, whose values would be ignored"
            raise MazeError(f"{cause}; pass its keys, or for starting values use flow_field")
        if getattr(getattr(cells, "dtype", None), "kind", "") != "b":
            return one_or_several(cells)
        if cells.shape != (shape := (self.rows, self.cols)):
            raise MazeError(f"the {role} mask has shape {cells.shape}, but the maze has {shape}")
        return list(zip(*(axis.tolist() for axis in cells.nonzero()), strict=True))

    def open_cells(self, pairs: list[Any], role: str) -> list[Cell]:
        """Like `open_cell`, for one cell or more."""
        if not pairs:
            raise MazeError(f"the list of {role}s is empty; give at least one")
        return [self.open_cell(pair, role) for pair in pairs]

    def cells_of(self, tile: int) -> Iterator[Cell]:
        """Yield the cells that hold an open `tile`, in row order."""
        return map(self.cell_at, find_all(self.tiles, tile))

    def without_ring(self, padded: bytes | bytearray) -> Iterable[bytes | bytearray]:
        """Yield the rows of a buffer that is laid out like the tiles."""
        firsts = range(self.stride + 1, self.stride * (self.rows + 1), self.stride)
        return (padded[first : first + self.cols] for first in firsts)

    def border_gaps(self) -> list[Cell]:
        """List the open cells on the maze's own edge, in row order."""
        corner, stride = self.stride + 1, self.stride
        last = self.index_of((self.rows - 1, self.cols - 1))
        sides = (
            slice(corner, corner + self.cols, 1),
            slice(last - self.cols + 1, last + 1, 1),
            slice(corner, last + 1, stride),
            slice(corner + self.cols - 1, last + 1, stride),
        )
        gaps = {
            side.start + side.step * position
            for side in sides
            for position in find_all(self.tiles[side].translate(IS_OPEN), 1)
        }
        return [self.cell_at(index) for index in sorted(gaps)]


def empty_room(rows: int, cols: int) -> Grid:
    """Make floor with a wall round it, at least 3 by 3."""
    wall, inner = bytes([WALL]) * cols, bytes([WALL, *[FLOOR] * (cols - 2), WALL])
    return Grid.from_tiles(rows, cols, wall + inner * (rows - 2) + wall)


def find_all(data: Any, item: int | str) -> Iterator[int]:
    """Yield each position of a byte or a character. Python runs once for each match alone."""
    position = data.find(item)
    while position >= 0:
        yield position
        position = data.find(item, position + 1)
