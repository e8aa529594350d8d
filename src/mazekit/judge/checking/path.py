"""Judging a route."""

from collections.abc import Iterable
from itertools import pairwise

from mazekit.exploration.walking import manhattan
from mazekit.grid import Cell
from mazekit.judge.checking.drawing import (
    Window,
    beside,
    maze_panel,
    window_at,
    with_mark,
    with_route,
)
from mazekit.judge.checking.judgement import Fault, WrongError, counted
from mazekit.judge.checking.route_reading import Claim, read_route
from mazekit.judge.problems import route_output
from mazekit.maze import Maze, start_of
from mazekit.search import Route, distances, shortest_path


def judge_route(maze: Maze, text: str) -> bytes:
    """Accept any shortest route, or "none" where there is none."""
    claim, best = read_route(maze, text), shortest_path(maze)
    flaw = _flaw(maze, claim, best)
    if flaw is None:
        return route_output(claim.cells)
    cause, reason, cell = flaw
    window = window_at(maze, cell, 11, 31)
    sketch = with_mark(maze, with_route("path", maze, claim.cells or ()), cell, "?")
    drawing = beside(route_panel("best", maze, best, window), maze_panel("output", sketch, window))
    fault = Fault(cause, reason, f"{drawing}\n* is the route, and ? is {cell}")
    mistake = _likely_mistake(maze, claim.cells, best) if claim.cells else None
    raise WrongError(fault, [mistake] if mistake else [])


def route_panel(title: str, maze: Maze, route: Iterable[Cell] | None, window: Window) -> list[str]:
    cells = list(route or ())
    summary = counted(len(cells) - 1, "step") if cells else "no route"
    return maze_panel(f"{title}: {summary}", with_route("path", maze, cells), window)


def _flaw(maze: Maze, claim: Claim, best: Route | None) -> tuple[str, str, Cell] | None:
    """Give the cause, the reason and the place of the first thing that is wrong."""
    cells, start = claim.cells, start_of(maze)
    if cells is None:
        if best is None:
            return None
        steps = counted(best.length, "step")
        return "route missed", f"the output says no route, but there is one of {steps}", start
    if broken := _break_in(maze, cells):
        cause, reason, cell = broken
        return cause, reason if best else f"{reason}; there is no route", cell
    assert best is not None  # the cells are a route
    steps = counted(len(cells) - 1, "step")
    if len(cells) > len(best):
        cell = _first_astray(maze, cells)
        reason = f"the route has {steps}, but the shortest has {best.length}"
        return "route too long", f"{reason}; it first goes astray at {cell}", cell
    if claim.length not in (None, best.length):
        return "wrong length", f"the route has {steps}, not {claim.length}", cells[-1]
    return None


def _break_in(maze: Maze, cells: list[Cell]) -> tuple[str, str, Cell] | None:
    if cells[0] != maze.start:
        reason = f"the route begins at {cells[0]}, not at the start {maze.start}"
        return "route does not begin at the start", reason, cells[0]
    for number, (before, after) in enumerate(pairwise(cells), 1):
        if manhattan(before, after) != 1:
            reason = f"step {number} goes from {before} to {after}, which is not next to it"
            return "route has a gap", reason, after
        if not maze.is_open(after):
            return "route goes through a wall", f"step {number} enters the wall at {after}", after
    if cells[-1] != maze.goal:
        reason = f"the route ends at {cells[-1]}, not at the goal {maze.goal}"
        return "route does not end at the goal", reason, cells[-1]
    return None


def _first_astray(maze: Maze, cells: list[Cell]) -> Cell:
    """Find the first step of a long route that comes no nearer to the goal."""
    left = distances(maze, maze.goal)
    return next(b for a, b in pairwise(cells) if (left[b] or 0) >= (left[a] or 0))


def _likely_mistake(maze: Maze, cells: list[Cell], best: Route | None) -> str | None:
    start, goal = start_of(maze), maze.goals[0]
    repairs = {
        "route written backwards": cells[::-1],
        "row and column swapped": [Cell(col, row) for row, col in cells],
        "rows and columns counted from one": [Cell(row - 1, col - 1) for row, col in cells],
        "the start is left out": [start, *cells],
        "the goal is left out": [*cells, goal],
        "both ends are left out": [start, *cells, goal],
    }
    for mistake, repaired in repairs.items():
        if repaired != cells and _flaw(maze, Claim(repaired), best) is None:
            return mistake
    steps = {(abs(a.row - b.row), abs(a.col - b.col)) for a, b in pairwise(cells)}
    is_open = cells[0] == start and cells[-1] == goal and all(map(maze.is_open, cells))
    if is_open and (1, 1) in steps and steps <= {(0, 1), (1, 0), (1, 1)}:
        return "diagonal steps"
    if is_open and steps <= {(0, 1), (1, 0)} and len(set(cells)) < len(cells):
        return "dead ends left in the route"
    return None
