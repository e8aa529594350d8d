"""Reading a caller's 2-D array or nested lists: as a maze's floor, or as its cells' costs."""

import reprlib
from array import array
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from mazekit.errors import MazeError
from mazekit.grid import IS_OPEN, Cell, Grid, require_size


def grid_from_array(is_open: Any) -> Grid:
    """Make floor where `is_open` is true and wall where it is false."""
    table, is_numeric = _as_table(is_open, _require_maze_shape)
    if is_numeric and not (table.dtype.kind == "f" and (table != table).any()):  # no NaN
        rows, cols = table.shape
        return Grid.from_tiles(rows, cols, table.astype(bool).tobytes().translate(IS_OPEN))
    return _grid_from_lists(table.tolist() if is_numeric else table)


def costs_from_array(grid: Grid, costs: Any) -> "memoryview[float]":
    """Give a float for each cell of `grid`, in row order."""
    table, is_numeric = _as_table(costs, partial(_require_costs_shape, grid))
    if is_numeric:
        table = table.astype("float64", order="C", copy=not table.flags.aligned)
    return memoryview(table if is_numeric else _costs_from_lists(grid, table)).cast("B").cast("d")


def _as_table(value: Any, require_shape: Callable[[tuple[int, ...]], None]) -> tuple[Any, bool]:
    """Give a NumPy array of numbers and True, or else rows to check cell by cell and False."""
    if not (hasattr(value, "__array__") or isinstance(value, memoryview)):
        return value, False
    import numpy  # whoever holds an array has NumPy; nobody else pays for the import

    table = numpy.asarray(value)
    require_shape(table.shape)
    return (table, True) if table.dtype.kind in "biuf" else (table.tolist(), False)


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
        raise MazeError(f"{requirement}, not {reprlib.repr(value)}")
    return value  # type: ignore[no-any-return]


def _row_tiles(number: int, row: Any, cols: int) -> bytes:
    values = _as_sequence(row, f"row {number} must be a list of truth values")
    if len(values) != cols:
        raise MazeError(f"ragged rows: row {number} has {len(values)} cells, but row 0 has {cols}")
    if not set(map(type, values)) <= {bool, int}:
        for col, value in enumerate(values):
            if not _is_truth_value(value):
                cause = f"cell {number},{col} must be true or false, not {reprlib.repr(value)}"
                raise MazeError(cause, cell=(number, col))
    return bytes(map(bool, values))


def _is_truth_value(value: Any) -> bool:
    """Text, lists and NaN all count as true in Python, and would quietly become floor."""
    is_number = hasattr(value, "__float__") and not hasattr(value, "__len__")
    return is_number and bool(value == value)


def _require_costs_shape(grid: Grid, shape: tuple[int, ...]) -> None:
    if shape != (grid.rows, grid.cols):
        raise MazeError(f"the costs have shape {shape}, but the maze has {grid.rows, grid.cols}")


def _costs_from_lists(grid: Grid, costs: Any) -> "array[float]":
    try:
        rows = [list(row) for row in costs]
    except TypeError:
        raise MazeError(f"costs must be rows of numbers, not {reprlib.repr(costs)}") from None
    lengths = {len(row) for row in rows} or {0}
    if len(lengths) == 1:
        _require_costs_shape(grid, (len(rows), *lengths))
    doubles = array("d")
    for number, row in enumerate(rows):
        if len(row) != grid.cols:
            cause = f"row {number} has {len(row)} costs, but the maze has {grid.cols} columns"
            raise MazeError(cause)
        try:
            doubles.extend(row)
        except (TypeError, ValueError, OverflowError):
            cell = Cell(*divmod(len(doubles), grid.cols))
            cause = f"the cost at {cell} is {reprlib.repr(row[cell.col])}"
            raise MazeError(f"{cause}; costs must be rows of numbers", cell=cell) from None
    return doubles
