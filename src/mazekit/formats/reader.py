"""From a file or a string to a Maze, whatever its format.

bytes -> lines -> a grid (`grid_finder`) -> its symbols' roles (`evidence`) -> a strict parse.
A step that cannot decide proposes readings. Each is tried here, and those that work are offered.
"""

import os
import stat
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, BinaryIO, Literal, NamedTuple

from mazekit.decoding import plain_lines
from mazekit.errors import (
    AmbiguousReadingError,
    Choice,
    MazeError,
    brief,
    counted,
    require_choice,
)
from mazekit.formats import detect
from mazekit.formats.evidence import read_symbols
from mazekit.formats.grid_finder import NoGridError, find_grid, sample_of
from mazekit.formats.header import headers_in
from mazekit.formats.legend import LAYOUT_KEYS, LegendLike, as_legend, choice, legend_text, roles_of
from mazekit.formats.parsed import ParsedMaze, Request, border_holes, steps_from, with_gaps_as_ends
from mazekit.formats.registry import FORMATS, FormatName, Glyphs, function_named
from mazekit.grid import MAX_CELLS, WALL, CellLike, as_cell, as_float
from mazekit.maze import Maze, grid_of

_MAX_BYTES = 5 * MAX_CELLS  # room for the largest maze in UTF-32, with its line ends
_CHUNK = 1 << 24
_MOST_TRIED, _MOST_OFFERED = 24, 6  # readings, for one refusal
_BYTES_TRIED = 1 << 24  # in all of them, so that a large file is refused soon
_COURSE_RULES = {  # the fault if there is no goal, the rule for the border, and its exits
    "goal": ("the maze has no goal 'X'", "all wall", 0),
    "bricks": ("the top wall has no gap for the exit", "all wall but for the exit", 1),
}

SymbolCosts = Mapping[Any, float]


class EmptyError(MazeError):
    """There is nothing in the input but white space."""


class Reading(NamedTuple):
    """A maze, with the name of its format and what that format's reader found."""

    maze: Maze
    format: str
    parsed: ParsedMaze

    @property
    def glyphs(self) -> Glyphs:
        return FORMATS[self.format].glyphs

    def broken_rules(self) -> list[MazeError]:
        """List the faults that make commands refuse the file, and then those that they let pass."""
        faults, goals = [*self.parsed.faults], self.parsed.goals
        if self.format in _COURSE_RULES:
            missing, rule, exits = _COURSE_RULES[self.format]
            holes = [gap for gap in self.parsed.grid.border_gaps() if gap not in goals[:exits]]
            faults += [MazeError(missing)] * (not goals) + border_holes(holes, rule)
        return [*map(self.parsed.add_location, faults)]


def load(
    path: str | os.PathLike[str],
    format: FormatName | None = None,
    *,
    start: CellLike | None = None,
    goal: CellLike | None = None,
    legend: LegendLike | None = None,
    costs: SymbolCosts | None = None,
) -> Maze:
    """Read the maze in a file, as `parse` would. A file that cannot be opened raises OSError."""
    name = os.fsdecode(path)
    with open(path, "rb") as file, error_location(name):
        reading = read(read_bytes(file), format, start, goal, legend=legend, costs=costs)
    for warning in reading.parsed.warnings:
        warnings.warn(f"{name}: {warning}", stacklevel=2)
    return reading.maze


def parse(
    text: str | bytes,
    format: FormatName | None = None,
    *,
    start: CellLike | None = None,
    goal: CellLike | None = None,
    legend: LegendLike | None = None,
    costs: SymbolCosts | None = None,
) -> Maze:
    """Read a maze from text or bytes. The format is detected unless `format` names it.

    `start` and `goal` replace the maze's own. `legend` says what the symbols mean, and `costs`
    makes symbols floor that costs more to enter, as in `{"~": 3}`. Bad input raises MazeError, with
    its line and column. If the input has several readings, the error's `readings` lists them.

    >>> parse("#####\\n#S X#\\n#####")
    <Maze 3x5, start 1,1, goal 1,3>
    """
    if not isinstance(text, str | bytes | bytearray):
        raise MazeError(f"parse takes text or bytes, not {type(text).__name__}; load takes a path")
    reading = read(text, format, start, goal, legend=legend, costs=costs)
    for warning in reading.parsed.warnings:
        warnings.warn(warning, stacklevel=2)
    return reading.maze


def read(
    data: str | bytes,
    format: str | None,
    start: CellLike | None,
    goal: CellLike | None,
    *,
    strict: bool = True,
    legend: LegendLike | None = None,
    costs: SymbolCosts | None = None,
    needs_ends: bool | Literal["start"] = False,
) -> Reading:
    """Do what `parse` does, and keep the format, the warnings and the cells' lines and columns.

    Unless `strict`, a maze that breaks its format's rules is given back, with its `parsed.faults`.
    With `needs_ends`, gaps in the border stand in for the ends that a maze does not mark, with a
    note. If it is "start", they do so only where there is no start.
    """
    start = None if start is None else as_cell(start, "start")
    goal = None if goal is None else as_cell(goal, "goal")
    request = Request(format, as_legend(legend), start, goal, _checked_costs(costs))
    try:
        return _read(data, request, strict, needs_ends)
    except AmbiguousReadingError as error:
        if _format_of(data, format) in ("image", "drawing"):  # whose reader has tried them itself
            raise
        raise error.offering(_working(error.readings, data, request, needs_ends)) from None


def _checked_costs(costs: SymbolCosts | None) -> dict[str, float]:
    if costs is None:
        return {}
    from mazekit.costs import MAX_COST, MIN_COST

    if not isinstance(costs, Mapping):
        raise MazeError(f"costs are a dictionary of symbols, like {{'~': 3}}, not {brief(costs)}")
    for symbol, cost in costs.items():
        if isinstance(symbol, tuple) or symbol == "":
            raise MazeError(f"{symbol!r} is no symbol; to give a cell a cost, use Maze.replace")
        if not MIN_COST <= as_float(cost) <= MAX_COST:
            limits = f"from {MIN_COST} to {MAX_COST}"
            raise MazeError(f"the cost of {symbol!r} is {brief(cost)}; it must be {limits}")
    return {str(symbol): float(cost) for symbol, cost in costs.items()}


def _read(data: str | bytes, request: Request, strict: bool, needs_ends: object) -> Reading:
    parsed, start, goal = _parse(data, request), request.start, request.goal
    has_start = start or (parsed.start and not parsed.has_default_ends)
    if needs_ends is True or (needs_ends and not has_start):
        parsed = with_gaps_as_ends(parsed, request)
    parsed = parsed._replace(faults=[*parsed.faults, *(() if start else parsed.start_faults)])
    with error_location(None, parsed):
        if strict and parsed.faults:
            raise parsed.faults[0]
        try:
            maze = Maze(parsed.grid, start or parsed.start, [goal] if goal else parsed.goals)
        except MazeError as error:  # an end in a wall may mean that wall and floor were confused
            is_named = FORMATS[parsed.format].symbols.get("start") or request.legend
            if is_named or not (error.cell and (found := parsed.legend)):
                raise
            swapped = {**found, "wall": found["floor"], "floor": found["wall"]}
            reading = choice("wall and floor change places", **swapped)
            if parsed.format == "numbers":
                reading = choice("0 is wall", "numbers-swapped")
            raise error.offering([reading]) from None
        maze = maze if parsed.costs is None else maze.replace(costs=parsed.costs)
    return Reading(maze, parsed.format, parsed)


def _format_of(data: str | bytes, name: str | None) -> str | None:
    return name or (None if isinstance(data, str) else detect.binary_format(data))


def _parse(data: str | bytes, request: Request) -> ParsedMaze:
    """Run the reader of the format that is named, or of the one that is detected."""
    if name := _format_of(data, request.format):
        require_choice("format", name, FORMATS)
    content: bytes | list[str]
    if name and FORMATS[name].binary:
        if isinstance(data, str):
            raise MazeError(f"the {name} format is read from bytes, not from text")
        content = bytes(data)
    else:
        if not (sample := sample_of(content := plain_lines(data))):
            raise EmptyError("there is no maze: the input is empty")
        if not (sample[1:] or request.legend) and name in (None, "treasure"):
            _refuse_lone_header(sample[0], content.index(sample[0]) + 1)
        name = name or detect.text_format(content, sample, request.legend)
        if not (name and FORMATS[name].reader):
            is_array = any(mark in line for line in sample for mark in "[{(")
            is_array = is_array and request.legend.keys().isdisjoint(LAYOUT_KEYS[1:])
            grid = is_array and function_named("arrays.find_array")(content, request)
            return read_symbols(grid or find_grid(content, request), request)
    try:
        parsed: ParsedMaze = function_named(FORMATS[name].reader or "")(content, request)
    except AmbiguousReadingError as error:  # with a legend, the format would not be detected
        named = (Choice(label, {"format": name, **options}) for label, options in error.readings)
        raise error.offering(named) from None
    if request.costs and parsed.costs is None:
        raise MazeError(f"the {name} format has no symbols to give costs to")
    # A picture's reader says which of its two formats it found.
    return parsed if name in ("image", "drawing") else parsed._replace(format=name)


def _refuse_lone_header(line: str, number: int) -> None:
    for header in headers_in([(number, line)]) if line[:80].replace(" ", "").isdecimal() else ():
        size = f"{header.within_limit().rows}x{header.cols}"
        cause = f"the header says {size}, but no rows of a maze follow it"
        raise MazeError(cause, line=header.line, column=header.column)


def _working(
    proposed: tuple[Choice, ...], data: str | bytes, request: Request, needs_ends: object
) -> list[Choice]:
    """Try each reading, and describe each different maze that results. Blocked ones come last."""
    found: dict[Maze, tuple[bool, Choice]] = {}
    waiting = [(Choice("", {}), request, each) for each in proposed]
    for tried, (first, before, second) in enumerate(waiting):  # the list grows as it is walked
        if tried >= _MOST_TRIED or (tried > 1 and tried * len(data) > _BYTES_TRIED):
            break
        try:
            combined, attempt = _combined(first, second, before)
            maze = _read(data, attempt, True, needs_ends).maze
        except AmbiguousReadingError as error:  # it settles one question, and leaves another
            waiting += [(combined, attempt, each) for each in error.readings[:3]]
        except MazeError as error:
            if isinstance(error, NoGridError) and not tried:
                raise error from None
        else:
            is_blocked, facts = _described(maze)
            label = f"{combined.label}: {facts}".lstrip(": ")
            found.setdefault(maze, (is_blocked, combined._replace(label=label)))
    return [it for _, it in sorted(found.values(), key=lambda it: it[0])][:_MOST_OFFERED]


def _combined(first: Choice, second: Choice, request: Request) -> tuple[Choice, Request]:
    """Add a reading to the options so far. A legend keeps whatever the new one does not say."""
    options = {**first.options, **second.options}
    if new := as_legend(second.options.get("legend")):
        kept = LAYOUT_KEYS if roles_of(new) else request.legend
        new = {key: words for key, words in request.legend.items() if key in kept} | new
        options["legend"], request = legend_text(new), request._replace(legend=new)
    label = ", and ".join(filter(None, (first.label, second.label)))
    return Choice(label, options), request._replace(format=options.get("format", request.format))


def _described(maze: Maze) -> tuple[bool, str]:
    """Say whether the maze's ends lack a route, and give the facts that tell readings apart."""
    grid = grid_of(maze)
    cells = counted(len(grid.tiles) - grid.tiles.count(WALL), "open cell")
    facts = f"{maze.rows}x{maze.cols}, {cells}"
    if not (maze.start and maze.goals):
        return False, facts
    is_blocked = steps_from(grid, maze.goals)(maze.start) == float("inf")
    return (
        is_blocked,
        f"{facts}, {'no' if is_blocked else 'a'} route from {maze.start} to {maze.goal}",
    )


def read_bytes(file: BinaryIO) -> bytes:
    """Read all of a file or pipe, unless it is too long to be a maze."""
    status = os.fstat(file.fileno())
    size = status.st_size if stat.S_ISREG(status.st_mode) else 0
    chunks: list[bytes] = []
    total = 0
    while max(size, total) <= _MAX_BYTES:
        if not (chunk := file.read(_CHUNK)):
            return b"".join(chunks)
        chunks.append(chunk)
        total += len(chunk)
    raise MazeError(f"the input is too large: the limit is {_MAX_BYTES >> 20} MiB")


@contextmanager
def error_location(file: str | None, parsed: ParsedMaze | None = None) -> Iterator[None]:
    """Give any MazeError from the block its `file`, and the line and column of its cell."""
    try:
        yield
    except MazeError as error:
        error.file = error.file or file
        if parsed:
            parsed.add_location(error)
        raise
