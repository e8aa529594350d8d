"""A rectangle of symbols, and the strict parser that applies a legend or a named format to it."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from mazekit.errors import AmbiguousInputError, AmbiguousReadingError, MazeError
from mazekit.formats.header import gives_size, headers_in, indent_of
from mazekit.formats.legend import REST, choice, line_ranges
from mazekit.formats.parsed import Locator, ParsedMaze, border_holes, nowhere
from mazekit.formats.registry import FORMATS
from mazekit.grid import FLOOR, MONSTER, TREASURES, WALL, Cell, Grid, find_all, require_size
from mazekit.maze import Maze, require_safe_start

T = TypeVar("T")
Roles = dict[str, str]  # each role's symbols, as the characters of a SymbolGrid

_TILES = {"wall": WALL, "floor": FLOOR, "start": FLOOR, "goal": FLOOR, "monster": MONSTER}
_WORTHS = {".": FLOOR + 1} | {str(worth): tile for tile, worth in TREASURES.items()}
_UNKNOWN = 255
_FIRST_CODE, _MOST_CODES = 0xE000, 4096  # in Unicode's private use area


class Codes(dict[object, str]):
    """Gives each value, such as `200` or `true`, one character, so that any grid is a string."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}  # the values that are longer, by their characters

    def __missing__(self, value: object) -> str:
        code = name = plain_value(str(value))
        if len(name) > 1 and not (code := self.get(name, "")):
            code = self[name] = chr(_FIRST_CODE + min(len(self.names), _MOST_CODES))
            self.names.setdefault(code, name)
        self[value] = code
        return code


def plain_value(text: str) -> str:
    """Drop quotes and padding, and write 1.0 as 1. An empty field is a space."""
    name = text.strip()
    name = name if len(name) == 1 else name.strip(" \t\"'") or " "
    return str(int(float(name))) if is_number(name) and float(name).is_integer() else name


def is_number(text: str) -> bool:
    pattern = r"-?(0|[1-9][0-9]{0,14})(\.[0-9]*)?([eE][-+][0-9]+)?"
    return len(text) > 1 and text[0] in "-0123456789" and bool(re.fullmatch(pattern, text))


class SymbolGrid(NamedTuple):
    """`text` is the rows, end to end, with one character for each cell."""

    text: str
    cols: int
    locate: Locator = nowhere
    names: Mapping[str, str] = {}  # as in `Codes`
    lines: Sequence[int] = ()  # the index of each row's line
    notes: Sequence[tuple[int, str]] = ()  # the text around the rows, with its line numbers
    ragged: MazeError | None = None  # set if short rows were filled with spaces
    costs: Mapping[str, float] = {}  # these characters are floor, whatever the legend

    @property
    def rows(self) -> int:
        return len(self.text) // self.cols

    @property
    def heading(self) -> list[tuple[int, str]]:
        return [(number, line) for number, line in self.notes if number <= self.lines[0]]

    @property
    def has_size(self) -> bool:
        return gives_size((line for _, line in self.heading), self.rows, self.cols)

    def name(self, symbol: str) -> str:
        return self.names.get(symbol, symbol)

    def at(self, cell: Cell) -> str:
        """Give the symbol in a cell, or none if the cell is outside the grid."""
        is_inside = 0 <= cell.row < self.rows and 0 <= cell.col < self.cols
        return self.text[cell.row * self.cols + cell.col] if is_inside else ""

    def spell(self, words: Iterable[str]) -> str:
        """Give a legend's words in this grid's characters. One that is no value is several."""
        codes = {name.lower(): code for code, name in self.names.items()} | {REST: ""}
        return "".join(codes.get(w.lower(), "" if self.names and w[1:] else w) for w in words)

    def with_costs(self, costs: Mapping[str, float]) -> "SymbolGrid":
        return self._replace(costs={s: costs[word] for word in costs for s in self.spell([word])})

    def symbols(self) -> set[str]:
        """Give the symbols that need a role."""
        if len(self.text) > 999 and self.text.isascii():  # then a scan for each is quicker
            return {s for s in map(chr, range(128)) if s in self.text}.difference(self.costs)
        return set(self.text).difference(self.costs)

    def ring(self, depth: int = 0) -> str:
        """Give the symbols on the border, or on the ring of cells that is `depth` inside it."""
        text, cols = self.text, self.cols
        first, last = depth * (cols + 1), len(text) - 1 - depth * (cols + 1)  # two corners
        width = cols - 2 * depth
        if width < 3 or last - first < 2 * cols:
            return "" if depth else text
        sides = (text[at + cols : last - width + 1 : cols] for at in (first, first + width - 1))
        return text[first : first + width] + text[last - width + 1 : last + 1] + "".join(sides)

    def find(self, symbols: Iterable[str]) -> list[Cell]:
        """List the cells that hold any of `symbols`, in row order."""
        found = (index for symbol in {*symbols} for index in find_all(self.text, symbol))
        return [Cell(*divmod(index, self.cols)) for index in sorted(found)]

    def recode(self, values: Mapping[str, int], default: int) -> bytes:
        """Give each cell a byte, with no Python loop over the cells."""
        if self.text.isascii():
            table = bytearray([default]) * 256
            for symbol in filter(str.isascii, values):
                table[ord(symbol)] = values[symbol]
            return self.text.encode().translate(table)
        codes = {ord(symbol): values.get(symbol, default) for symbol in set(self.text)}
        return self.text.translate(codes).encode("latin-1")

    def place(self, cell: tuple[int, int]) -> dict[str, Any]:
        """Give a cell's place, as a MazeError takes it."""
        return dict(zip(("line", "column"), self.locate(cell), strict=True), cell=cell)


def grid_of_rows(rows: list[str], locate: Locator, names: Mapping[str, str]) -> SymbolGrid:
    """Join rows that must all be as wide."""
    require_size(len(rows), cols := most_common(map(len, rows)))
    for number, row in enumerate(rows):
        if len(row) != cols:
            line, column = locate((number, min(len(row), cols)))
            where = "" if line else f"in row {number}: "
            raise MazeError(where + ragged_cause(len(row), cols), line=line, column=column)
    return SymbolGrid("".join(rows), cols, locate, names)


def apply_legend(grid: SymbolGrid, roles: Mapping[str, str], format: str) -> ParsedMaze:
    """Turn each symbol into its cell, and guess nothing."""
    role_of = {s: role for role in roles for s in roles[role]} | dict.fromkeys(grid.costs, "floor")
    tiles = {s: _TILES[role] if role in _TILES else _WORTHS[s] for s, role in role_of.items()}
    recoded = grid.recode(tiles, _UNKNOWN)
    if (index := recoded.find(_UNKNOWN)) >= 0:
        raise _stray(grid, index, "".join(FORMATS[format].symbols.values()) or role_of, format)
    found = {
        role: [s for s in sorted(role_of) if role_of[s] == role and s in grid.text]
        for role in _TILES
        if role != "monster" or role in roles
    }
    starts, faults = grid.find(found["start"]), list[MazeError]()
    if starts[1:]:
        line, column = grid.locate(starts[0])
        first = f"line {line}, column {column}" if line else starts[0]
        cause = f"a second start '{grid.name(found['start'][0])}'; the first is at {first}"
        faults = [AmbiguousInputError(cause, "start", **grid.place(starts[1]))]
    return ParsedMaze(
        Grid.from_tiles(grid.rows, grid.cols, recoded),
        starts[0] if starts else None,
        grid.find(found["goal"]),
        grid.locate,
        start_faults=faults,
        legend={role: [*map(grid.name, symbols)] for role, symbols in found.items()},
        costs=_cost_table(grid) if grid.costs else None,
        format=format,
    )


def _stray(grid: SymbolGrid, index: int, known: Iterable[str], format: str) -> MazeError:
    cell, name = Cell(*divmod(index, grid.cols)), grid.name(grid.text[index])
    *some, last = [repr(symbol) for symbol in known if symbol != " "] + ["spaces"] * (" " in known)
    what = f"{'value' if name[1:] else 'character'} {name_of(name)}"
    what += f" at {cell}" * (grid.locate is nowhere)
    cause = f"unknown {what}; a {format} maze has {', '.join(some)} and {last}"
    return MazeError(cause, **grid.place(cell))


def _cost_table(grid: SymbolGrid) -> list[list[float]]:
    costs = {**dict.fromkeys(grid.symbols(), 1.0), **grid.costs}
    rows = (grid.text[at : at + grid.cols] for at in range(0, len(grid.text), grid.cols))
    return [[*map(costs.__getitem__, row)] for row in rows]


def apply_format(grid: SymbolGrid, name: str, given: Roles) -> ParsedMaze:
    """Read a grid in a named format. The symbols that are `given` stand for the format's own."""
    own, roles = FORMATS[name].symbols, dict(FORMATS[name].roles)
    for role in given.keys() - own.keys():
        raise MazeError(f"the legend has a {role}, but this format has no symbol for one")
    if table := {ord(symbol): own[role][0] for role in given for symbol in given[role]}:
        grid = grid._replace(text=grid.text.translate(table))
    if name == "pacman" and grid.text.count(".") == 1:  # a search problem, and this its goal
        roles["goal"] = roles.pop("treasure")
    parsed = apply_legend(grid, roles, name)
    if name in ("bricks", "goal", "treasure") and not parsed.start:
        cause, place = f"the maze has no start; mark one '{own['start']}'", grid.place((0, 0))
        parsed = parsed._replace(start_faults=[AmbiguousInputError(cause, joint=", or", **place)])
    if name == "bricks":
        exits = [Cell(0, col) for col, mark in enumerate(grid.text[: grid.cols]) if mark == " "]
        parsed = parsed._replace(goals=exits)
    if name == "treasure":
        parsed = parsed._replace(faults=border_holes(parsed.grid.border_gaps()[:1], "all wall"))
        try:
            if parsed.start:
                require_safe_start(Maze(parsed.grid, parsed.start))
        except MazeError as fault:
            parsed = parsed._replace(start_faults=[*parsed.start_faults, fault])
    return parsed


def header_faults(grid: SymbolGrid, parsed: ParsedMaze) -> list[MazeError]:
    """Compare the size of a grid with its header.

    In a format that has a header, that is the last pair of numbers. Elsewhere a pair may be
    coordinates, so it counts only if it is alone and matches one side, as when a row was lost. A
    maze with an outer wall cannot have lost a column.
    """
    headers, size, format = headers_in(grid.heading), (grid.rows, grid.cols), parsed.format
    if not FORMATS[format].has_header:
        sides = {*headers[0][:2]} if len(headers) == 1 and not grid.has_size else {0}
        may_be_lost = grid.cols in sides or (grid.rows in sides and parsed.grid.border_gaps()[2:])
        headers = headers if min(sides) > 1 and may_be_lost else []
    elif not headers:
        for number, line in grid.heading[-1:]:
            if re.fullmatch(r"(?i)\s*[-+]?[0-9.]+(?:[\s,;x\xd7]+[-+]?[0-9.]+)+\s*", line):
                cause = f"the header must be two whole numbers, not {line.strip()[:40]!r}"
                raise MazeError(cause, line=number, column=indent_of(line) + 1)
    if not headers or (header := headers[-1].within_limit())[:2] == size:
        return []
    cause = f"the header says {header.rows} rows and {header.cols} columns, but the grid has "
    cause += f"{grid.rows} and {grid.cols}" + "; the two look swapped" * (header[1::-1] == size)
    named = FORMATS[format].reader and format  # as a legend would hide such a format
    layouts = {"the header is ignored": grid.lines, "the first rows": grid.lines[: header.rows]}
    readings = [choice(label, named, lines=line_ranges(it)) for label, it in layouts.items()]
    return [AmbiguousReadingError(cause, readings, line=header.line, column=header.column)]


def name_of(symbol: str) -> str:
    """Quote a symbol, or name it if it is hard to see."""
    import unicodedata

    if symbol[1:] or " " <= symbol <= "~":
        return repr(symbol[:20])
    if "\udc80" <= symbol <= "\udcff":  # how `decode` keeps a stray byte
        return f"0x{ord(symbol) - 0xDC00:02X} (a byte that is not UTF-8)"
    name = "tab" if symbol == "\t" else unicodedata.name(symbol, "unnamed").lower()
    return f"U+{ord(symbol):04X} ({name})"


def ragged_cause(width: int, expected: int) -> str:
    return f"ragged rows: this one is {width} wide, but the maze is {expected} wide"


def most_common(values: Iterable[T]) -> T:
    """Return the most common of `values`, and the earliest on a tie."""
    counts = Counter(values)
    return max(counts, key=counts.__getitem__)
