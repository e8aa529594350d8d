"""MovingAI's benchmarks: maps, and scenarios, which are queries with their published lengths."""

import re
from typing import NamedTuple

from mazekit.decoding import plain_lines
from mazekit.errors import MazeError
from mazekit.formats.evidence import read_symbols
from mazekit.formats.header import headers_in, indent_of
from mazekit.formats.legend import only_picked
from mazekit.formats.parsed import ParsedMaze, Request
from mazekit.formats.registry import Glyphs
from mazekit.formats.symbols import grid_of_rows
from mazekit.formats.writer import Fitter, draw
from mazekit.grid import WALL, Cell
from mazekit.maze import Maze

_FIELDS = "bucket, map, width, height, start x, start y, goal x, goal y, length"
_INTEGER_NAMES = ("width", "height", "start x", "start y", "goal x", "goal y")
_INTEGER = re.compile(r"-?[0-9]{1,18}")
_DECIMAL = re.compile(r"-?[0-9]{1,18}(?:[.,]([0-9]*))?(?:[eE][-+]?[0-9]{1,2})?")
_RELATIVE_ERROR = 1e-5  # the published lengths carry rounding errors from their sums


def read(lines: list[str], request: Request) -> ParsedMaze:
    """Read a map. Water is wall, since the benchmarks let no route step into it from the land."""
    below = next((n for n, line in enumerate(lines, 1) if line.strip().lower() == "map"), 0)
    if not headers_in(heading := [it for it in enumerate(lines[:below], 1) if it[1].strip()]):
        cause = "a movingai header has the lines 'height 32', 'width 32' and 'map', or the like"
        raise MazeError(cause, line=below or None)
    # A space is no tile here, so a margin can go although no wall runs round the map.
    lines = only_picked(lines, request.legend)
    if not (rows := [at for at in range(below, len(lines)) if lines[at].strip()]):
        raise MazeError("no rows of a map follow the header", line=below)

    def locate(cell: tuple[int, int]) -> tuple[int, int]:
        return rows[cell[0]] + 1, indent_of(lines[rows[cell[0]]]) + cell[1] + 1

    grid = grid_of_rows([lines[at].strip() for at in rows], locate, {})
    grid = grid._replace(lines=rows, notes=heading)
    parsed = read_symbols(grid, request._replace(format="movingai"))
    water = sum(grid.text.count(it) for it in (parsed.legend or {})["wall"] if it in "Ww")
    warning = f"water ('W') is read as wall: {water} of the cells"
    return parsed._replace(warnings=[warning] * (water > 0 and "wall" not in request.legend))


def write(fitter: Fitter) -> bytes:
    fitter.keep_only_walls()
    header = f"type octile\nheight {fitter.maze.rows}\nwidth {fitter.maze.cols}\nmap\n"
    return (header + draw(fitter.maze, Glyphs({WALL: "@"}, floor="."))).encode()


class Query(NamedTuple):
    line: int
    start: Cell
    goal: Cell
    published: float
    decimals: int


class Scenario(NamedTuple):
    """`tolerance` is the error that a length may have from being rounded in the file."""

    queries: list[Query]
    tolerance: float

    def agrees(self, query: Query, length: float | None) -> bool:
        if length is None:
            return query.published <= 0  # how the files write that there is no route
        return abs(length - query.published) <= _RELATIVE_ERROR * length + self.tolerance


def read_scenario(data: bytes, maze: Maze) -> Scenario:
    """Read the queries, and check that they were written for a map of this size."""
    lines = [(n, line) for n, line in enumerate(plain_lines(data), 1) if line.strip()]
    if not lines:
        raise MazeError("there is no scenario: the input is empty")
    if re.fullmatch(r"(?i)\s*version\s*\S*\s*", lines[0][1]):
        del lines[0]
    if not lines:
        raise MazeError("the scenario has no queries")
    queries = []
    for number, line in lines:
        try:
            queries.append(_query(number, line, maze))
        except MazeError as error:
            error.line = number
            raise
    decimals = max(query.decimals for query in queries)
    return Scenario(queries, 0.5 * 10**-decimals if decimals >= 2 else 0)


def _query(number: int, line: str, maze: Maze) -> Query:
    fields = list(re.finditer(r"\S+", line))
    # A map's path may hold spaces, but does not end in a number.
    if len(fields) < 9 or (len(fields) > 9 and _INTEGER.fullmatch(fields[-8][0])):
        raise MazeError(f"a scenario's row has 9 fields ({_FIELDS}), and this has {len(fields)}")
    *integers, length = fields[-7:]
    width, height, *ends = (
        int(_number(field, _INTEGER, name)[0])
        for field, name in zip(integers, _INTEGER_NAMES, strict=True)
    )
    if (height, width) != (maze.rows, maze.cols):
        cause = f"this row is for a map {width} wide and {height} high"
        cause += f", but the map is {maze.cols} wide and {maze.rows} high"
        raise MazeError(cause, column=integers[0].start() + 1)
    for field, name, value in zip(integers[2:], _INTEGER_NAMES[2:], ends, strict=True):
        side = width if name.endswith("x") else height
        if not 0 <= value < side:
            cause = f"the {name} is {value}, outside the map's 0 to {side - 1}"
            raise MazeError(cause, column=field.start() + 1)
    start, goal = Cell(ends[1], ends[0]), Cell(ends[3], ends[2])
    published = _number(length, _DECIMAL, "length")
    decimal = float(published[0].replace(",", "."))
    return Query(number, start, goal, decimal, len(published[1] or ""))


def _number(field: re.Match[str], pattern: re.Pattern[str], name: str) -> re.Match[str]:
    if number := pattern.fullmatch(field[0]):
        return number
    kind = "a whole number" if pattern is _INTEGER else "a number"
    raise MazeError(f"the {name} must be {kind}, not {field[0][:20]!r}", column=field.start() + 1)
