"""The `json` format: an array of rows, or an object that holds one and perhaps its ends."""

import json
from typing import Any

from mazekit.errors import MazeError
from mazekit.formats import any_symbols, detect
from mazekit.formats.legend import Legend
from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.text.brackets import extract_array
from mazekit.formats.text.codes import Codes, plain_token
from mazekit.formats.text.grid import TextGrid, ragged_error
from mazekit.grid import WALL, Cell, require_size

_GRID_KEYS = ("maze", "grid", "map", "layout", "board", "matrix", "tiles", "cells", "data", "rows")
_END_KEYS = {
    "start": ("start", "entrance", "entry", "source", "begin"),
    "goal": ("goal", "end", "exit", "finish", "target", "destination"),
}


def read(lines: list[str], legend: Legend) -> ParsedMaze:
    lines = ["" if line.lstrip().startswith("//") else line for line in lines]
    try:
        value = json.loads("\n".join(lines))
    except json.JSONDecodeError as error:
        raise MazeError(f"bad JSON: {error.msg}", line=error.lineno, column=error.colno) from None
    except (RecursionError, ValueError):
        raise MazeError("this JSON is nested too deeply, or has too long a number") from None
    rows, holder = _find_rows(value)
    # Only the parser of brackets knows each cell's line and column.
    is_bare = rows == value and isinstance(rows[0], list) and len(rows) > 1
    chars = (extract_array(lines) if is_bare else None) or _text_grid(rows)
    parsed = detect.read_symbols(chars, legend)[1]
    return _with_ends(parsed, chars, legend, {**_fields(value), **_fields(holder)})


def _fields(value: Any) -> dict[str, Any]:
    return {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else {}


def _find_rows(value: Any) -> tuple[list[Any], Any]:
    """Find the one array that is a grid, and the object that it is in."""
    found: list[tuple[str, Any, Any]] = []
    waiting: list[tuple[str, Any, Any]] = [("maze", value, None)]
    for key, item, holder in waiting:  # the list grows as it is walked
        item = _plain(item)
        if _is_grid(item):
            found.append((key, item, holder))
        elif isinstance(item, dict):
            waiting += [(name, field, item) for name, field in _fields(item).items()]
        elif isinstance(item, list):
            waiting += [(key, part, holder) for part in item if isinstance(part, list | dict)]
    # Under another name, an array may be a list of coordinates or of words.
    named = [entry for entry in found if any(word in entry[0] for word in _GRID_KEYS)]
    found = named or [entry for entry in found if min(map(len, entry[1])) > 4 < len(entry[1])]
    if len(found) > 1:
        raise MazeError(f"this JSON holds {len(found)} grids; keep only one")
    if not found:
        raise MazeError("this JSON holds no grid: an array of rows, each of numbers or symbols")
    return found[0][1:]


def _plain(value: Any) -> Any:
    """Unwrap rows that are each in an object, and cells that are objects with a field `wall`."""
    if not isinstance(value, list):
        return value
    rows = [_only_value(row) if isinstance(row, dict) else row for row in value]
    if not all(isinstance(row, list) for row in rows):
        return value
    return [[*map(_symbol, row)] if row and isinstance(row[0], dict) else row for row in rows]


def _only_value(holder: dict[str, Any]) -> Any:
    return next(iter(holder.values())) if len(holder) == 1 else holder


def _symbol(cell: Any) -> Any:
    flags = {key.removeprefix("is").lstrip("_"): flag for key, flag in _fields(cell).items()}
    if not isinstance(flags.get("wall"), bool):
        return cell
    for role, symbol in (("start", "S"), ("goal", "X")):
        if any(flag is True and key.startswith(_END_KEYS[role]) for key, flag in flags.items()):
            return symbol
    return "#" if flags["wall"] else "."


def _is_grid(value: Any) -> bool:
    if not isinstance(value, list) or not value:
        return False
    is_row = (
        isinstance(row, str) or (type(row) is list and {list, dict}.isdisjoint(map(type, row)))
        for row in value
    )
    return all(is_row)


def _text_grid(rows: list[Any]) -> TextGrid:
    codes = Codes()
    texts = [row if isinstance(row, str) else "".join(map(codes.__getitem__, row)) for row in rows]
    require_size(len(texts), len(texts[0]))
    for number, text in enumerate(texts):
        if len(text) != len(texts[0]):
            error = ragged_error(len(text), len(texts[0]), None, None)
            raise MazeError(f"in row {number}: {error.cause}")
    return TextGrid("".join(texts), len(texts[0]), names=codes.names)


def _with_ends(
    parsed: ParsedMaze, chars: TextGrid, legend: Legend, fields: dict[str, Any]
) -> ParsedMaze:
    """Take the ends from fields such as `start`. They must be on floor, which settles the order."""
    pairs = {role: pair for role in _END_KEYS if (pair := _pair(fields, role))}
    if not pairs or parsed.start or parsed.goals:
        return parsed
    readings = [parsed]
    if chars.symbols() == {*"01"} and not legend:
        swapped = any_symbols.read(chars, {"wall": ["0"], "floor": ["1"]})
        readings.append(swapped._replace(notes=["the ends are on 1, so 0 is read as wall"]))
    orders = {"row, column": {role: cells[0] for role, cells in pairs.items()}}
    if all(len(cells) > 1 for cells in pairs.values()):
        orders["column, row"] = {role: cells[1] for role, cells in pairs.items()}
    for reading in readings:
        for order, ends in orders.items():
            if all(_is_floor(reading, cell) for cell in ends.values()):
                told = ", ".join(f"{role} {cell}" for role, cell in ends.items())
                notes = [f"the ends are read as {order}: {told}"] * (len(orders) > 1)
                goals = [ends["goal"]] if "goal" in ends else []
                notes = [*reading.notes, *notes]
                return reading._replace(start=ends.get("start"), goals=goals, notes=notes)
    return parsed.with_warnings(["the ends that this JSON gives are not on floor, and are ignored"])


def _pair(fields: dict[str, Any], role: str) -> list[Cell]:
    """List the cells that a field could mean: one if it names its numbers, or else two."""
    values = (fields[key] for key in fields if key.startswith(_END_KEYS[role]))
    for value in values:
        named = _fields(value)
        row, col = named.get("row", named.get("y")), named.get("col", named.get("x"))
        pair = [row, named.get("column", col)] if named else value
        words = [plain_token(str(number)) for number in pair] if isinstance(pair, list) else []
        if len(words) == 2 and all(word.isdecimal() and len(word) < 19 for word in words):
            cell = Cell(*map(int, words))
            return [cell] if named else [cell, Cell(cell.col, cell.row)]
    return []


def _is_floor(parsed: ParsedMaze, cell: Cell) -> bool:
    grid = parsed.grid
    return 0 <= cell.row < grid.rows and 0 <= cell.col < grid.cols and grid.tile(cell) != WALL
