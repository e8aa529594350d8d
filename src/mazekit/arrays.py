"""Turning an array or nested lists of truth values into a grid."""

import reprlib
from collections.abc import Sequence
from typing import Any

from mazekit.errors import MazeError
from mazekit.grid import IS_OPEN, Grid, require_size


def grid_from_array(is_open: Any) -> Grid:
    """Make floor where `is_open` is true and wall where it is false."""
    if hasattr(is_open, "__array__") or isinstance(is_open, memoryview):
        return _from_numpy(is_open)
    return _from_lists(is_open)


def _from_numpy(is_open: Any) -> Grid:
    import numpy  # whoever holds an array has NumPy; nobody else pays for the import

    array = numpy.asarray(is_open)
    if array.ndim != 2:
        raise MazeError(f"a maze needs a 2-D array, not one of shape {array.shape}")
    rows, cols = array.shape
    require_size(rows, cols)
    kind = array.dtype.kind
    if kind not in "biuf" or (kind == "f" and numpy.isnan(array).any()):
        return _from_lists(array.tolist())  # which names any cell that is no truth value
    return Grid.from_tiles(rows, cols, array.astype(bool).tobytes().translate(IS_OPEN))


def _from_lists(is_open: Any) -> Grid:
    rows = len(_sized(is_open, "a maze needs a 2-D array or a list of rows"))
    cols = len(_sized(is_open[0], "row 0 must be a list of truth values")) if rows else 0
    require_size(rows, cols)
    tiles = b"".join(_row_tiles(number, row, cols) for number, row in enumerate(is_open))
    return Grid.from_tiles(rows, cols, tiles)


def _sized(value: Any, requirement: str) -> Sequence[Any]:
    is_list = isinstance(value, Sequence) and not isinstance(value, str | bytes)
    if not is_list and getattr(value, "ndim", 0) < 1:
        raise MazeError(f"{requirement}, not {reprlib.repr(value)}")
    return value  # type: ignore[no-any-return]


def _row_tiles(number: int, row: Any, cols: int) -> bytes:
    values = _sized(row, f"row {number} must be a list of truth values")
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
