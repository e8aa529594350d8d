"""Reading a caller's 2-D array or nested lists: as a maze's floor, or as its cells' costs."""

import sys
from array import array
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from mazekit.errors import MazeError, brief
from mazekit.grid import Cell, Grid, is_number, require_size


def grid_from_array(is_open: Any) -> Grid:
    """Make floor where `is_open` is true and wall where it is false."""
    table, is_numeric = _as_table(is_open, _require_maze_shape)
    if is_masked(is_open):
        raise MazeError("a masked cell is neither wall nor floor; .filled(False) makes it a wall")
    if is_numeric and (table.dtype.kind != "f" or is_number(table.min())):  # NaN is the least
        return _grid_from_numpy(table)
    return _grid_from_lists(table.tolist() if is_numeric else table)


class CostTable:
    """A caller's costs, of the right shape for `grid`. The numbers are read only on demand."""

    def __init__(self, grid: Grid, costs: Any) -> None:
        if is_masked(costs):
            costs = _fill_masked_walls(grid, costs)
        table, self._is_numeric = _as_table(costs, partial(_require_costs_shape, grid))
        self._table: Any = table if self._is_numeric else _cost_rows(grid, table)

    def read(self, rows: range, cols: range) -> "memoryview[float]":
        """Give a float for each cell of a rectangle, in row order."""
        if not self._is_numeric:
            return memoryview(_costs_from_lists(self._table, rows, cols)).cast("B").cast("d")
        part = self._table[rows.start : rows.stop, cols.start : cols.stop]
        part = part.astype("float64", order="C", copy=not part.flags.aligned)
        return memoryview(part).cast("B").cast("d")


def is_masked(value: Any) -> bool:
    """Say whether `value` is a masked array that hides a cell. `numpy.asarray` drops the mask."""
    return "numpy.ma" in sys.modules and bool(sys.modules["numpy.ma"].is_masked(value))


def _as_table(value: Any, require_shape: Callable[[tuple[int, ...]], None]) -> tuple[Any, bool]:
    """Give a NumPy array of numbers and True, or else rows to check cell by cell and False."""
    if hasattr(value, "toarray"):
        raise MazeError("a sparse matrix has no value for most cells; pass its .toarray()")
    if not (hasattr(value, "__array__") or isinstance(value, memoryview)):
        return value, False
    import numpy  # whoever holds an array has NumPy; nobody else pays for the import

    table = numpy.asarray(value)
    require_shape(table.shape)
    return (table, True) if table.dtype.kind in "biuf" else (table.tolist(), False)


def _grid_from_numpy(table: Any) -> Grid:
    import numpy

    rows, cols = table.shape
    padded = numpy.zeros((rows + 2, cols + 2), bool)
    # Even booleans are compared, as bytes: in a view of other data, true may be any byte but 0.
    numpy.not_equal(table.view("u1") if table.dtype == bool else table, 0, out=padded[1:-1, 1:-1])
    return Grid(rows, cols, padded.tobytes())


def _require_maze_shape(shape: tuple[int, ...]) -> None:
    if len(shape) != 2:
        raise MazeError(f"a maze needs a 2-D array, not one of shape {shape}")
    require_size(*shape)


def _grid_from_lists(is_open: Any) -> Grid:
    rows = len(_as_sequence(is_open, "a maze needs a 2-D array or a list of rows"))
    cols = len(_as_sequence(is_open[0], "row 0 must be a list of truth values")) if rows else 0
    require_size(rows, cols)
    tiles = b"".join(_row_tiles(number, row, cols) for number, row in enumerate(is_open))
    return Grid.from_tiles(rows, cols, tiles)


def _as_sequence(value: Any, requirement: str) -> Sequence[Any]:
    is_list = isinstance(value, Sequence) and not isinstance(value, str | bytes)
    if not is_list and getattr(value, "ndim", 0) < 1:
        raise MazeError(f"{requirement}, not {brief(value)}")
    return value  # type: ignore[no-any-return]


def _row_tiles(number: int, row: Any, cols: int) -> bytes:
    values = _as_sequence(row, f"row {number} must be a list of truth values")
    if len(values) != cols:
        raise MazeError(f"ragged rows: row {number} has {len(values)} cells, but row 0 has {cols}")
    if not set(map(type, values)) <= {bool, int}:
        for col, value in enumerate(values):
            if not is_number(value):  # text, lists and NaN would quietly become floor
                cause = f"cell {number},{col} must be true or false, not {brief(value)}"
                raise MazeError(cause, cell=(number, col))
    return bytes(map(bool, values))


def _require_costs_shape(grid: Grid, shape: tuple[int, ...]) -> None:
    if shape != (grid.rows, grid.cols):
        raise MazeError(f"the costs have shape {shape}, but the maze has {grid.rows, grid.cols}")


def _fill_masked_walls(grid: Grid, costs: Any) -> Any:
    """Refuse a masked cost on floor. On a wall, replace what it hides, which is often NaN or -1."""
    _require_costs_shape(grid, costs.shape)
    for row, col in zip(*costs.mask.nonzero(), strict=True):
        if grid.tile(cell := Cell(int(row), int(col))):
            advice = "give it a number with .filled(1), or make it a wall"
            raise MazeError(f"the cost at {cell} is masked; {advice}", cell=cell)
    return costs.filled(1)


def _cost_rows(grid: Grid, costs: Any) -> list[list[Any]]:
    try:
        rows = [_as_list(row) for row in _as_list(costs)]
    except TypeError:
        raise MazeError(f"costs must be rows of numbers, not {brief(costs)}") from None
    lengths = set(map(len, rows)) or {0}
    if len(lengths) > 1:
        number, row = next(item for item in enumerate(rows) if len(item[1]) != grid.cols)
        raise MazeError(f"row {number} has {len(row)} costs, but the maze has {grid.cols} columns")
    _require_costs_shape(grid, (len(rows), *lengths))
    return rows


def _as_list(items: Any) -> list[Any]:
    if isinstance(items, Mapping):  # `list` would take its keys for the costs
        raise TypeError
    return items if isinstance(items, list) else list(items)


def _costs_from_lists(table: list[list[Any]], rows: range, cols: range) -> "array[float]":
    doubles = array("d")
    for row in rows:
        try:
            doubles.extend(table[row][cols.start : cols.stop])
        except (TypeError, ValueError, OverflowError):
            cell = Cell(row, cols[len(doubles) % len(cols)])
            cause = f"the cost at {cell} is {brief(table[row][cell.col])}"
            raise MazeError(f"{cause}; costs must be rows of numbers", cell=cell) from None
    return doubles
