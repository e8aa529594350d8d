"""MovingAI's benchmarks: maps, and scenarios, which are queries with their published lengths."""

import re
from typing import NamedTuple

from mazekit.decoding import plain_lines
from mazekit.errors import MazeError
from mazekit.formats.header import Header, indent_of
from mazekit.formats.legend import choice, line_ranges
from mazekit.formats.parsed import ParsedMaze, Request
from mazekit.formats.registry import FORMATS, Glyphs
from mazekit.formats.symbols import apply_legend, grid_of_rows
from mazekit.formats.writer import draw, require_only_walls
from mazekit.grid import WALL, Cell
from mazekit.maze import Maze

_FIELDS = "bucket, map, width, height, start x, start y, goal x, goal y, length"
_INTEGER_NAMES = ("width", "height", "start x", "start y", "goal x", "goal y")
_INTEGER = re.compile(r"-?[0-9]{1,18}")
_DECIMAL = re.compile(r"-?[0-9]{1,18}(?:[.,]([0-9]*))?(?:[eE][-+]?[0-9]{1,2})?")
_RELATIVE_ERROR = 1e-5  # the published lengths carry rounding errors from their sums


def read(lines: list[str], request: Request) -> ParsedMaze:
    """Read a map. Water is wall, since the benchmarks let no route step into it from the land."""
    if request.legend:
        raise MazeError("the movingai format takes no legend")
    below = next((n for n, line in enumerate(lines, 1) if line.strip().lower() == "map"), None)
    if below is None:
        raise MazeError("a movingai header ends with the line 'map', and there is none")
    (rows, line), (cols, _) = _size("height", lines[:below]), _size("width", lines[:below])
    header = Header(rows, cols, line, indent_of(lines[line - 1]) + 1).within_limit()
    # A space is no tile here, so a margin can go although no wall runs round the map.
    if not (filled := [at for at in range(below, len(lines)) if lines[at].strip()]):
        raise MazeError("no rows of a map follow the header", line=below)

    def locate(cell: tuple[int, int]) -> tuple[int, int]:
        return filled[cell[0]] + 1, indent_of(lines[filled[cell[0]]]) + cell[1] + 1

    grid = grid_of_rows([lines[at].strip() for at in filled], locate, {}).with_costs(request.costs)
    water = sum(grid.text.count(it) for it in "Ww" if it in grid.text and it not in grid.costs)
    span = (
        line_ranges(range(filled[0], filled[-1] + 1))
        if header[:2] != (grid.rows, grid.cols)
        else []
    )
    ignoring = choice("the header is ignored", "grid", wall=["rest"], floor=[*".GS"], lines=span)
    return apply_legend(grid, FORMATS["movingai"].roles, "movingai")._replace(
        faults=header.faults(grid.rows, grid.cols, ignoring),
        warnings=[f"water ('W') is read as wall: {water} of the cells"] if water else [],
    )


def _size(name: str, heading: list[str]) -> tuple[int, int]:
    """Give the height or the width, and the number of its line."""
    for number, line in reversed(list(enumerate(heading, 1))):
        if size := re.fullmatch(rf"\s*{name}\s+([0-9]{{1,99}})\s*", line, re.IGNORECASE):
            return int(size[1]), number
    raise MazeError(f"the header needs a line like '{name} 32' above this one", line=len(heading))


def write(maze: Maze) -> bytes:
    require_only_walls(maze)
    header = f"type octile\nheight {maze.rows}\nwidth {maze.cols}\nmap\n"
    return (header + draw(maze, Glyphs({WALL: "@"}, floor=".", start=".", goal="."))).encode()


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
