"""Judging a route."""

from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, product

from mazekit.exploration import Explorer
from mazekit.exploration.evidence import has_seen
from mazekit.grid import Cell
from mazekit.judge import panels
from mazekit.judge.checking import WrongAnswerError, decode
from mazekit.judge.panels import COMPARED_SIDE, Panel, Window, beside, maze_panel, window_at
from mazekit.judge.problems.path.route_reader import Claim, read_route
from mazekit.judge.problems.path.walk import Walk
from mazekit.judge.sketch import Sketch, marked, sketch_of
from mazekit.maze import Maze, start_of
from mazekit.search.distance_map import distances
from mazekit.search.route import Route
from mazekit.search.shortest import shortest_path
from mazekit.wording import counted

# The cause and the reason for each kind of illegal step. {0} is the start, and {1} the goal.
_ILLEGAL_STEPS = {
    "start": ("does not begin at the start", "the route begins at {cell}, not at the start {0}"),
    "gap": ("has a gap", "step {number} goes from {before} to {cell}, which is not next to it"),
    "wall": ("goes through a wall", "step {number} enters the wall at {cell}"),
    "goal": ("does not end at the goal", "the route ends at {cell}, not at the goal {1}"),
}


def output_of(route: Iterable[tuple[int, int]] | None) -> bytes:
    numbers = tuple(chain.from_iterable(route or ()))
    return b"none\n" if route is None else b"%d %d\n" * (len(numbers) // 2) % numbers


def judge_route(maze: Maze, answer: bytes, text: str) -> bytes:
    """Accept any shortest route, or "none" where there is none."""
    claim, best = read_route(maze, text), shortest_path(maze)
    flaw = _flaw(maze, claim, best)
    if flaw is None:
        return output_of(claim.cells)
    cause, reason, cell = flaw
    window = window_at(maze, cell, 11, 31)
    actual = maze_panel("output", marked(_sketch(maze, claim.cells, window), [cell], "?"), window)
    drawing = beside(_route_panel("best", maze, best, window), actual)
    mistake = _likely_mistake(maze, claim.cells, best) if claim.cells else None
    key = f"* is the route, and ? is {cell}"
    raise WrongAnswerError(cause, reason, f"{drawing}\n{key}", [mistake] if mistake else [])


def compare_routes(maze: Maze, output: bytes) -> str:
    window, expected = _expected_panels(maze)
    actual = panels.output_panel(output)
    with suppress(WrongAnswerError):
        actual = _route_panel("actual", maze, read_route(maze, decode(output)).cells, window)
    return beside(*expected, actual) if output else beside(*expected)


def compare_seen(maze: Maze, explorer: Explorer) -> str:
    """Draw a shortest route beside what an explorer had seen when it ended."""
    window, expected = _expected_panels(maze)
    inside = map(Cell._make, product(range(1, maze.rows - 1), range(1, maze.cols - 1)))
    sketch = marked(
        sketch_of(maze, "goal"), (cell for cell in inside if not has_seen(explorer, cell)), "?"
    )
    return beside(*expected, maze_panel("actual: ? was never seen", sketch, window))


def _expected_panels(maze: Maze) -> tuple[Window, list[Panel]]:
    window = window_at(maze, start_of(maze), COMPARED_SIDE, COMPARED_SIDE)
    expected = _route_panel("expected", maze, shortest_path(maze), window)
    return window, [maze_panel("maze", sketch_of(maze, "goal"), window), expected]


def _route_panel(title: str, maze: Maze, route: Route | Walk | None, window: Window) -> Panel:
    summary = counted(len(route) - 1, "step") if route else "no route"
    return maze_panel(f"{title}: {summary}", _sketch(maze, route, window), window)


def _sketch(maze: Maze, route: Route | Walk | None, window: Window) -> Sketch:
    """Draw a maze, and the part of a route that is in the window."""
    walk = route if isinstance(route, Walk) else Walk.through(route or ())
    return panels.with_route(maze, sketch_of(maze, "goal"), walk.inside(window))


def _flaw(maze: Maze, claim: Claim, best: Route | None) -> tuple[str, str, Cell] | None:
    """Give the cause, the reason and the cell of the first thing that is wrong."""
    cells, start = claim.cells, start_of(maze)
    if cells is None:
        if best is None:
            return None
        steps = counted(best.length, "step")
        return "route missed", f"the output says no route, but there is one of {steps}", start
    if step := cells.first_illegal_step(maze):
        cause, wording = _ILLEGAL_STEPS[step.kind]
        reason = wording.format(start, maze.goal, **step._asdict())
        return f"route {cause}", reason if best else f"{reason}; there is no route", step.cell
    assert best is not None  # the cells are a route
    steps = counted(len(cells) - 1, "step")
    if len(cells) > len(best):
        cell = _first_astray(maze, cells)
        reason = f"the route has {steps}, but the shortest has {best.length}"
        return "route too long", f"{reason}; it first goes astray at {cell}", cell
    if claim.length not in (None, best.length):
        return "wrong length", f"the route has {steps}, not {claim.length}", cells[-1]
    return None


def _first_astray(maze: Maze, cells: Walk) -> Cell:
    """Find the first step of a long route that comes no nearer to the goal. It never catches up."""
    left = distances(maze, maze.goal)
    best = left[cells[0]] or 0
    return cells[bisect_left(range(len(cells)), True, key=lambda n: left[cells[n]] != best - n)]


def _likely_mistake(maze: Maze, cells: Walk, best: Route | None) -> str | None:
    start, goal = Walk.through([start_of(maze)]), Walk.through(maze.goals[:1])
    rows, cols = cells.rows, cells.cols
    repairs = {
        "route written backwards": Walk(rows[::-1], cols[::-1]),
        "row and column swapped": Walk(cols, rows),
        "rows and columns counted from one": Walk([n - 1 for n in rows], [n - 1 for n in cols]),
        "the start is left out": start + cells,
        "the goal is left out": cells + goal,
        "both ends are left out": start + cells + goal,
    }
    for mistake, repaired in repairs.items():
        is_short = best is not None and len(repaired) == len(best) and repaired != cells
        if is_short and repaired.first_illegal_step(maze) is None:
            return mistake
    if (cells[0], cells[-1]) != (start[0], goal[0]):
        return None
    steps = set(cells.steps())
    if not steps <= {(0, 1), (1, 0), (1, 1)} or cells.first_wall(maze):
        return None
    if (1, 1) in steps:
        return "diagonal steps"
    return "dead ends left in the route" if len(set(cells)) < len(cells) else None
