"""One entrant on one maze: what it spent, and whether it solved it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mazekit.exploration import Explorer
from mazekit.exploration.evidence import evidence_of
from mazekit.exploration.walking import manhattan
from mazekit.grid import Cell
from mazekit.maze import Maze
from mazekit.search import shortest_path


class RunResult(NamedTuple):
    """`reason` names a failure and `detail` explains it. `messages` ends its standard error."""

    moves: int = 0
    jumps: int = 0
    reason: str | None = None
    detail: str = ""
    messages: str = ""
    seconds: float = 0.0
    signal: int | None = None  # the signal that crashed it, if that is why it failed

    @property
    def cost(self) -> int:
        return self.moves + self.jumps


class FoulError(Exception):
    """The entrant has failed this maze."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(detail)
        self.reason, self.detail = reason, detail


def heat_of(explorer: Explorer, foul: FoulError | None) -> RunResult:
    """Judge an entrant that has finished, by what it saw."""
    foul = foul or _lack_of_proof(explorer)
    heat = RunResult(explorer.moves, explorer.jumps)
    return heat._replace(reason=foul.reason, detail=foul.detail) if foul else heat


def _lack_of_proof(explorer: Explorer) -> FoulError | None:
    evidence = evidence_of(explorer)
    if evidence.is_proof or evidence.optimistic is None:
        return None
    if evidence.known is None:
        return FoulError("no_proof", "stopped before it had seen a route, or ruled out all")
    seen, optimistic = evidence.known.length, evidence.optimistic.length
    return FoulError("no_proof", f"saw a route of {seen} steps, but did not rule out {optimistic}")


def require_shortest(maze: Maze, route: Sequence[Cell] | None) -> None:
    """Check a route that was handed in. None is the claim that there is no route."""
    best = shortest_path(maze)
    if route is None:
        if best is not None:
            raise FoulError("wrong_route", "said that there is no route, but there is one")
        return
    if flaw := _flaw(maze, route):
        raise FoulError("wrong_route", f"handed in a route that {flaw}")
    if best is not None and len(route) - 1 > best.length:
        detail = f"handed in a route of {len(route) - 1} steps, but the shortest has {best.length}"
        raise FoulError("longer_route", detail)


def _flaw(maze: Maze, route: Sequence[Cell]) -> str | None:
    if route[0] != maze.start:
        return f"begins at {route[0]}, not at the start {maze.start}"
    for before, after in pairwise(route):
        if manhattan(before, after) != 1:
            return f"goes from {before} to {after}, which is not one step"
        if not maze.is_open(after):
            return f"goes through the wall at {after}"
    return None if route[-1] == maze.goal else f"ends at {route[-1]}, not at the goal {maze.goal}"


def default_time_limit(maze: Maze) -> float:
    """Leave room for asking about every cell, which itself takes a program time."""
    return 10 + maze.rows * maze.cols // 5000


def default_call_limit(maze: Maze) -> int:
    """Leave room for a depth-first search, which comes back to a cell many times."""
    return 1_000_000 + 100 * maze.rows * maze.cols


def too_many_calls(limit: int) -> FoulError:
    return FoulError("call_limit", f"made more than {limit} calls")
