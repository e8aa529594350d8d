"""Arrays: pasted from a program such as Python, C or MATLAB, in JSON, or in a NumPy file."""

import io
import json
import re
from collections.abc import Iterable
from functools import cache
from math import inf
from typing import Any

from mazekit.errors import AmbiguousInputError, AmbiguousReadingError, MazeError
from mazekit.formats.evidence import read_symbols
from mazekit.formats.grid_finder import SEVERAL_MAZES, find_grid, has_words
from mazekit.formats.legend import choice, only_picked
from mazekit.formats.parsed import ParsedMaze, Request, nowhere
from mazekit.formats.registry import FORMATS
from mazekit.formats.symbols import Codes, SymbolGrid, apply_legend, grid_of_rows, plain_value
from mazekit.formats.writer import Fitter, draw
from mazekit.grid import Cell, require_size
from mazekit.maze import Maze

Span = tuple[int, int]

_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_TOKEN = re.compile(rf"{_STRING}|[^\s,;]+")
_COMMENT = (
    rf"(?m)({_STRING})|(?<!\w)/\*(?s:.*?)(?:\*/|\Z)"
    r"""|(?://|(?<=[]})"']),? *(?:#|--|%)|^[ \t]*#[ [({"'])[^\n]*"""
)
# Several rows in one pair of brackets: as strings, or on several lines.
_TABLE = re.compile(r"""["'][^"'\n]{3,}["'][\s,]*["']|[^\n;]*[\n;]\s*\S""")
_UNQUOTED = r"""[^][(){}"']*"""
_ROW = re.compile(  # the innermost brackets, unless they are empty
    rf"[\[({{](?![\])}}])({_UNQUOTED}(?:(?:{_STRING}){_UNQUOTED})*)[\])}}]"
)

_JSON_VERSION = 1
_GRID_KEYS = ("maze", "grid", "map", "layout", "board", "matrix", "tiles", "cells", "data", "rows")
_END_KEYS = {
    "start": ("start", "entrance", "entry", "source", "begin"),
    "goal": ("goal", "end", "exit", "finish", "target", "destination"),
}


def find_array(lines: list[str], request: Request) -> SymbolGrid | None:
    """Find the array in `lines`, or give None if brackets do not hold most of what is not prose."""
    text = whole = "\n".join(only_picked(lines, request.legend))
    if "][" in text and re.search(r"(?m)^(\[.\]){3,}$", text):  # each cell has its own brackets
        return find_grid([re.sub(r"\[(.)\]", r" \1,", line) for line in lines], request)
    if any(mark in text for mark in ("/", "#", "--", "%")):
        text = re.sub(_COMMENT, lambda found: found[1] or re.sub(".", " ", found[0]), text)
    spans, *others = sorted(_arrays(text), key=_size, reverse=True) or [[(0, 0)]]
    first, stop = spans[0][0], spans[-1][1]
    outside = f"{text[:first]}\n{text[stop:]}".split("\n")
    bare = (line for line in outside if not has_words(line) and {*line}.isdisjoint("[](){}"))
    if _size(spans) <= sum(len(line.strip()) for line in bare):
        return None
    grid = _array_grid(text, spans)
    rivals = [it for it in others if len(_TOKEN.findall(text, *it[0])) == grid.cols > 2]
    if rivals := rivals or [it for it in others if it[1:] and 2 * _size(it) > _size(spans)]:
        ends = sorted((it[0][0], it[-1][1]) for it in (spans, *rivals[:3]))
        ranges = [f"{_place(text, a)[0]}-{_place(text, b)[0]}" for a, b in ends]
        readings = [choice(f"the array at lines {it}", lines=[it]) for it in ranges]
        raise AmbiguousReadingError(SEVERAL_MAZES, readings, line=_place(text, ends[1][0])[0])
    symbols = cache(grid.symbols)  # which scans every cell
    for line in outside:
        values = re.sub(r"[][(){},;]", " ", line).split()
        if len(values) >= min(grid.cols, 3) > 1 and symbols() >= {*values}:
            raise _error("this row is outside the array's brackets", text, text.rindex(line))
    if grid.rows == 1 and (word := re.search(r"\b(nrow|ncol|reshape)\b", text)):
        raise _error("this list is flat; print the array, and paste its rows", text, word.start())
    around = whole[:first].split("\n") + whole[stop:].split("\n")  # which may state the legend
    return grid._replace(lines=[0], notes=[(1, line) for line in around])


def _arrays(text: str) -> list[list[Span]]:
    """List the insides of the innermost brackets, as the rows of each array."""
    arrays, last, above, is_nested, spacing = list[list[Span]](), 0, "", False, inf
    for row in _ROW.finditer(text):
        between, last = text[last : row.start()].replace("[]", ""), row.end()
        has_brackets = not {*between}.isdisjoint("[](){}")
        is_statement = "=" in between or ("," not in between and between.strip())
        is_apart = is_statement and any(_TABLE.match(it.strip()) for it in (above, row[1]))
        if not arrays or has_brackets or is_apart or between.count("\n") > spacing:
            arrays.append([])
            is_nested = has_brackets
        elif re.search(r"\.\.\.|(?<!\w)[0-9]", between):
            raise _error("values before this row were left out of all rows", text, row.start())
        arrays[-1] += [row.span(1)] * bool(row[1].strip(" \t\n,;"))
        # Rows that no brackets or commas join are evenly spaced, so a wider gap ends the array.
        is_even = arrays[-1][1:] and not (is_nested or "," in between)
        above, spacing = row[1], max(between.count("\n"), 1) if is_even else inf
    return [*filter(None, arrays)]


def _size(spans: list[Span]) -> int:
    return sum(stop - start for start, stop in spans)


def _array_grid(text: str, spans: list[Span]) -> SymbolGrid:
    """Read rows in brackets. One pair alone is split into strings, or as MATLAB splits it."""
    if not spans[1:]:
        tokens = [*_TOKEN.finditer(text, *spans[0])]
        is_one_row = not re.search(r"[^;\s][ \t,]+[^;\s]", text[slice(*spans[0])])  # as in [0;1;0]
        lines = re.compile(r"[^\n]+" if is_one_row else r"[^;\n]+").finditer(text, *spans[0])
        are_strings = all(it[0][0] in "\"'" and it[0][3:] for it in tokens)
        spans = [row.span() for row in (tokens if are_strings else lines) if row[0].strip(" \t,;")]
    codes = Codes()

    def cells(start: int, stop: int) -> str:
        row = text[start:stop].replace(",", " ").replace(";", " ")
        values = _TOKEN.findall(text, start, stop) if '"' in row or "'" in row else row.split()
        if len(values) == 1 and (values[0][0] in "\"'" or values[0].isdigit()):  # a row as one word
            return str(values[0].strip("\"'"))
        return "".join(map(codes.__getitem__, values))

    def locate(cell: tuple[int, int]) -> tuple[int, int]:
        starts = [token.start() for token in _TOKEN.finditer(text, *spans[cell[0]])]
        if len(starts) == 1:
            return _place(text, starts[0] + cell[1] + (text[starts[0]] in "\"'"))
        return _place(text, [*starts, spans[cell[0]][1]][min(cell[1], len(starts))])

    rows = [cells(*span) for span in spans]
    if "..." in codes:
        cause = "'...' stands for values that were left out when the array was printed"
        raise _error(cause, text, text.index("...", spans[0][0]))
    return grid_of_rows(rows, locate, codes.names)


def _place(text: str, offset: int) -> tuple[int, int]:
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


def _error(cause: str, text: str, offset: int) -> MazeError:
    return MazeError(cause, line=_place(text, offset)[0], column=_place(text, offset)[1])


def read_json(lines: list[str], request: Request) -> ParsedMaze:
    """Read an array of rows, or an object that holds one and perhaps its ends."""
    objects: list[dict[str, Any]] = []

    def unwrap(fields: dict[str, Any]) -> Any:
        """Turn an object that is a cell into its symbol, and one round a row into the row."""
        fields = {key.lower(): value for key, value in fields.items()}
        flags = {key.removeprefix("is").lstrip("_"): flag for key, flag in fields.items()}
        if isinstance(flags.get("wall"), bool):
            roles = (_role(key) for key in flags if flags[key] is True)
            return next((role[0].upper() for role in roles if role), "#" if flags["wall"] else ".")
        if _is_grid(rows := [*fields.values()]) and len(rows) == 1 and not _is_grid(rows[0]):
            return rows[0]
        objects.append(fields)
        return fields

    text = "\n".join("" if line.lstrip().startswith("//") else line for line in lines)
    try:
        value = json.loads(text, object_hook=unwrap)
    except json.JSONDecodeError as error:
        raise MazeError(f"bad JSON: {error.msg}", line=error.lineno, column=error.colno) from None
    except (RecursionError, ValueError):
        raise MazeError("this JSON is nested too deeply, or has too long a number") from None
    if isinstance(value, dict) and "mazekit" in value:
        return _own_json(value, request)
    grids = [(key, it) for it in (*objects, {"maze": value}) for key in it if _is_grid(it[key])]
    # Under another name, an array may be a list of coordinates or of words.
    named = [(key, it) for key, it in grids if any(word in key for word in _GRID_KEYS)]
    grids = named or [(key, it) for key, it in grids if min(map(len, it[key])) > 4 < len(it[key])]
    if len(grids) != 1:
        count = f"{len(grids)} grids; keep only one" if grids else "no grid of numbers or symbols"
        raise MazeError(f"this JSON holds {count}")
    key, fields = grids[0]
    grid, fields = _symbol_grid(fields[key]), (objects or [{}])[-1] | fields
    legends = (it for it in (fields, fields.get("legend")) if isinstance(it, dict))
    stated = [(1, f"wall={it['wall']}") for it in legends if len(str(it.get("wall"))) == 1]
    return _with_ends(grid._replace(lines=[0], notes=stated), request, fields)


def write_json(fitter: Fitter) -> bytes:
    return as_json(fitter.maze)


def as_json(maze: Maze) -> bytes:
    """Write our own object, which is the one format that holds everything a maze can have."""
    rows = draw(maze, FORMATS["treasure"].glyphs, with_ends=False)[:-1]  # which need no escapes
    fields = {"mazekit": _JSON_VERSION, "start": maze.start, "goals": maze.goals}
    entries = [f'"{name}": {json.dumps(value)}' for name, value in fields.items()]
    entries.append('"maze": [\n    "' + rows.replace("\n", '",\n    "') + '"\n  ]')
    if maze.costs is not None:
        costs = json.dumps(maze.costs.tolist())[1:-1].replace("], ", "],\n    ")
        entries.append(f'"costs": [\n    {costs}\n  ]')
    return ("{\n  " + ",\n  ".join(entries) + "\n}\n").encode()


def _own_json(value: dict[str, Any], request: Request) -> ParsedMaze:
    if value["mazekit"] != _JSON_VERSION:
        raise MazeError(f"this was written by a newer mazekit, in format {value['mazekit']!s:.9}")
    if not _is_grid(value.get("maze")) or not isinstance(value.get("goals", []), list):
        raise MazeError("mazekit's JSON needs a list of rows, 'maze', and a list of cells, 'goals'")
    if request.legend or (request.costs and "costs" in value):
        raise MazeError("this file has its own legend and costs")
    grid = _symbol_grid(value["maze"]).with_costs(request.costs)
    parsed = apply_legend(grid, FORMATS["treasure"].symbols, "treasure")
    maze = Maze(parsed.grid, value.get("start"), value.get("goals", ()))
    costs = value.get("costs", parsed.costs)
    return parsed._replace(start=maze.start, goals=maze.goals, costs=costs)


def _is_grid(value: Any) -> bool:
    rows = (row for row in value if not isinstance(row, str)) if isinstance(value, list) else ()
    is_flat = all(type(row) is list and {list, dict}.isdisjoint(map(type, row)) for row in rows)
    return isinstance(value, list) and bool(value) and is_flat


def _symbol_grid(rows: Iterable[Any]) -> SymbolGrid:
    codes = Codes()
    texts = [row if isinstance(row, str) else "".join(map(codes.__getitem__, row)) for row in rows]
    return grid_of_rows(texts, nowhere, codes.names)


def _role(key: str) -> str | None:
    return next((role for role, words in _END_KEYS.items() if key.startswith(words)), None)


def _with_ends(grid: SymbolGrid, request: Request, fields: dict[str, Any]) -> ParsedMaze:
    """Take the ends from fields such as `start`. They must be on floor, which settles the order."""
    keys = sorted(fields, key=len, reverse=True)  # so that `start` overrides `start_time`
    ends = ((role, fields[key]) for key in keys if (role := _role(key)))
    pairs = {role: cells for role, value in ends if (cells := _cells_meant(value, role))}
    orders: list[dict[str, Any]] = [
        {role: cells[at] for role, cells in pairs.items()} for at in (0, -1)
    ]
    parsed = read_symbols(grid, request._replace(format=None, **orders[0]))
    if not pairs or (parsed.start and parsed.goals):
        return parsed
    readings = [parsed]
    if parsed.format == "numbers" and not request.legend:
        swapped = read_symbols(grid, request._replace(format="numbers-swapped"))
        readings.append(swapped._replace(notes=["the ends are on 1, so 0 is read as wall"]))
    for reading, order in ((it, order) for it in readings for order in orders):
        if all(grid.at(cell) and reading.grid.tile(cell) for cell in order.values()):
            told = f"the ends are read as {'row, column' if order is orders[0] else 'column, row'}"
            told += ": " + ", ".join(f"{role} {order[role]}" for role in sorted(order)[::-1])
            notes = [*reading.notes, told] if orders[0] != orders[1] else reading.notes
            if "start" in order and not reading.start:
                reading = reading._replace(start=order["start"], start_faults=())
            goals = reading.goals or [order[role] for role in order if role == "goal"]
            return reading._replace(goals=goals, notes=notes)
    fault = AmbiguousInputError("the ends that this JSON gives are not on floor", "start")
    return parsed._replace(start_faults=[fault])


def _cells_meant(value: Any, role: str) -> list[Cell]:
    """List the cells that a field could mean: one if it names its numbers, or else two."""
    pair = value
    if isinstance(value, dict):
        pair = [value[key] for key in ("row", "y", "col", "column", "x") if key in value]
    words = [plain_value(str(number)) for number in pair] if isinstance(pair, list) else []
    if len(words) != 2 or not any(map(str.isdecimal, words)):
        return []
    if not all(word.isdecimal() and len(word) < 19 for word in words):
        raise MazeError(f"the {role} in this JSON must be two whole numbers from 0")
    row, col = map(int, words)
    return [Cell(row, col), Cell(col, row)][: 1 + (pair is value)]


def read_npy(data: bytes, request: Request) -> ParsedMaze:
    """Read a NumPy file. An array of objects, which is a pickle, is refused."""
    try:
        from numpy.lib.format import read_array

        array = read_array(io.BytesIO(data), allow_pickle=False)
        array = array.astype(str) if array.dtype.kind == "S" else array
    except Exception as error:  # NumPy raises all kinds for a damaged header, and `./hw19` lacks it
        raise MazeError(f"this NumPy file cannot be read: {error}") from None
    array = array.squeeze() if array.ndim > 2 else array
    if array.ndim != 2 or array.dtype.kind not in "biufU":
        raise MazeError(f"an array of {array.dtype} in the shape {array.shape} is no maze")
    require_size(*array.shape)
    return _with_ends(_symbol_grid(row.tolist() for row in array), request, {})
