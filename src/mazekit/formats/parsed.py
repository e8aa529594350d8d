"""What a format's reader is asked and what it finds, and the ends that a border's gaps give."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from mazekit.errors import MazeError
from mazekit.formats.legend import Legend
from mazekit.grid import Cell, Grid, beside

# Gives a cell's line and column, where the format has such things.
Locator: TypeAlias = Callable[[tuple[int, int]], tuple[int | None, int | None]]


def nowhere(_cell: tuple[int, int]) -> tuple[None, None]:
    return None, None


class Request(NamedTuple):
    """What the caller has said about the file."""

    format: str | None = None
    legend: Legend = {}  # noqa: RUF012, as a tuple's fields are never changed
    start: Cell | None = None
    goal: Cell | None = None
    costs: Mapping[str, float] = {}


class ParsedMaze(NamedTuple):
    """A maze as its file has it, before the caller's own start and goal are applied."""

    grid: Grid
    start: Cell | None = None
    goals: Sequence[Cell] = ()
    locate: Locator = nowhere
    faults: Sequence[MazeError] = ()  # broken rules that leave a maze to describe, but not to use
    start_faults: Sequence[MazeError] = ()  # those that another start sets aside
    warnings: Sequence[str] = ()
    notes: Sequence[str] = ()  # what was inferred, which commands tell and the library does not
    legend: Legend | None = None  # each role's symbols, for a grid of symbols
    has_default_ends: bool = False  # the format's usual ones, as the file marks none
    format: str = ""
    costs: Any = None  # a table, as `Maze.replace` takes it

    def add_location(self, error: MazeError) -> MazeError:
        """Give an error about a cell that cell's line and column."""
        if error.cell and error.line is None:
            error.line, error.column = self.locate(error.cell)
        return error


def border_holes(holes: Sequence[Cell], rule: str) -> list[MazeError]:
    """Report the holes in a border, if it has any, as one fault."""
    more = f" and {len(holes) - 1} more" if len(holes) > 1 else ""
    cause = f"{more}; it must be {rule}"
    return [MazeError(f"a hole in the border at {hole}{cause}", cell=hole) for hole in holes[:1]]


def with_gaps_as_ends(parsed: ParsedMaze, request: Request) -> ParsedMaze:
    """Fill in the missing ends, if the border has just as many gaps. The first is the start."""
    own = parsed._replace(start=None, goals=()) if parsed.has_default_ends else parsed
    start, goals = request.start or own.start, [request.goal] if request.goal else own.goals
    missing = [role for role, end in (("start", start), ("goal", goals)) if not end]
    gaps = unmarked_gaps(own._replace(start=start, goals=goals)) if missing else []
    if not gaps or len(gaps) != len(missing):
        return parsed
    goals = goals or gaps[-1]
    faults = parsed.start_faults if start else ()
    start = start or nearest_start(parsed.grid, gaps[0], goals)
    note = f"no ends are marked, so the border's two gaps are used: start {start}, goal {goals[0]}"
    if len(missing) == 1:
        cell = start if missing == ["start"] else goals[0]
        note = f"no {missing[0]} is marked, so the gap in the border is used: {missing[0]} {cell}"
    return parsed._replace(
        start=start, goals=goals, start_faults=faults, notes=[*parsed.notes, note]
    )


def unmarked_gaps(parsed: ParsedMaze) -> list[list[Cell]]:
    """List the border's runs of open cells that hold no end, if most of the border is wall."""
    grid, cells = parsed.grid, parsed.grid.border_gaps()
    if min(grid.rows, grid.cols) < 3 or 2 * len(cells) > grid.rows + grid.cols:
        return []
    unseen, gaps = set(cells), []
    for cell in filter(unseen.__contains__, cells):
        unseen.remove(cell)
        gaps.append(gap := [cell])
        for member in gap:  # the list grows as it is walked
            gap += (joined := unseen.intersection(other for _, other in beside(member)))
            unseen -= joined
    return [sorted(gap) for gap in gaps if {parsed.start, *parsed.goals}.isdisjoint(gap)]


def steps_from(grid: Grid, cells: Sequence[Cell]) -> Callable[[Cell], float]:
    """Give each cell's distance from the nearest of `cells`, which is infinite with no route."""
    from mazekit._kernels.buffers import ints, zeros
    from mazekit._kernels.search.bfs_distances import LevelSearch

    search = LevelSearch(grid.tiles, grid.stride, steps := zeros(len(grid.tiles)))
    search.reset(0, len(steps))
    # A caller's own end may be off the grid, which is reported when the maze is built.
    inside = (cell for cell in cells if 0 <= cell[0] < grid.rows and 0 <= cell[1] < grid.cols)
    search.start(ints(map(grid.index_of, inside)))
    search.advance(len(steps))
    return lambda cell: found if (found := steps[grid.index_of(cell)]) >= 0 else float("inf")


def nearest_start(grid: Grid, starts: Sequence[Cell], goals: Sequence[Cell]) -> Cell:
    """Give the one of `starts` with the shortest route to a goal, or the middle one if none has."""
    if len(starts) == 1:
        return starts[0]
    best = min(starts, key=(steps := steps_from(grid, goals)))
    return best if steps(best) < float("inf") else starts[len(starts) // 2]
