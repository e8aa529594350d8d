"""One run of a program on one maze, and the verdict on it."""

from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

from mazekit.execution import Outcome, Program, Result, run
from mazekit.exploration.evidence import has_seen
from mazekit.grid import Cell
from mazekit.judge.checking import Judgement, check
from mazekit.judge.checking.comparison import beside_unseen, side_by_side
from mazekit.judge.grading.config import GradingConfig
from mazekit.judge.grading.results import Trial, Verdict
from mazekit.judge.problems import read_maze, route_output
from mazekit.race.protocol import ProtocolHandler
from mazekit.race.referee import referee_at

_TEXT_KEPT = 1000  # bytes
_TABLE_ROOM = 16  # bytes of output for each byte of the maze; a right table takes up to 9

# By a run's outcome or a referee's reason.
_FAILURES: dict[str, tuple[Verdict, str]] = {
    Outcome.TIME_LIMIT: (Verdict.TIME_LIMIT, "too slow, or never ends"),
    Outcome.MEMORY_LIMIT: (Verdict.MEMORY_LIMIT, "uses too much memory"),
    Outcome.OUTPUT_LIMIT: (Verdict.OUTPUT_LIMIT, "prints too much"),
    Outcome.PROCESS_LIMIT: (Verdict.RUN_ERROR, "starts too many processes"),
    Outcome.CRASH: (Verdict.RUN_ERROR, "crashes, or exits with an error"),
    "left_running": (Verdict.RUN_ERROR, "leaves a process running"),
    "call_limit": (Verdict.TIME_LIMIT, "makes too many calls"),
    "nonsense": (Verdict.WRONG_ANSWER, "breaks the protocol"),
    "no_proof": (Verdict.WRONG_ANSWER, "stops before it knows the shortest route"),
    "wrong_route": (Verdict.WRONG_ANSWER, "hands in a wrong route"),
    "longer_route": (Verdict.WRONG_ANSWER, "hands in a route that is not the shortest"),
}


class Attempt(NamedTuple):
    """`compare` draws the expected beside the actual, which few attempts are asked to do."""

    trial: Trial
    compare: Callable[[], str]


def attempt(program: Program, rules: GradingConfig, maze_file: bytes, folder: Path) -> Attempt:
    """Raise OSError if we cannot run the program. `folder` is ours to write in."""
    if rules.problem == "path":
        return _play(program, rules, maze_file)
    result = _run(program, rules, maze_file, folder)
    if result.outcome is Outcome.OK:
        trial = _judged(check(rules.problem, maze_file, result.stdout, strict=rules.strict))
    else:
        trial = _failure(result.outcome, result.detail)
    if trial.verdict != Verdict.ACCEPTED:
        trial = trial._replace(
            output=result.stdout[:_TEXT_KEPT].decode(errors="replace"),
            messages=result.stderr[-_TEXT_KEPT:].decode(errors="replace"),
        )
    compare = partial(side_by_side, rules.problem, maze_file, result.stdout)
    return Attempt(trial._replace(seconds=result.seconds), compare)


def _run(program: Program, rules: GradingConfig, maze_file: bytes, folder: Path) -> Result:
    limits = rules.limits
    if rules.problem == "monster":
        return run(program, limits, maze_file)
    file = folder / "maze.txt"  # a case's own name would tell what it tests
    file.unlink(missing_ok=True)
    file.write_bytes(maze_file)
    limits = limits._replace(output=max(limits.output, _TABLE_ROOM * len(maze_file)))
    return run(program.with_arguments(file).showing(file), limits)


def _play(program: Program, rules: GradingConfig, maze_file: bytes) -> Attempt:
    handler = ProtocolHandler(read_maze("path", maze_file))
    heat = referee_at(handler, program, rules.limits)
    compare: Callable[[], str] = partial(_sightings, handler)
    if heat.reason is None:
        return Attempt(Trial(Verdict.ACCEPTED, seconds=heat.seconds), compare)
    trial = _failure(heat.reason, heat.detail)
    if heat.reason in ("wrong_route", "longer_route"):
        route = route_output(handler.handed_in)
        compare = partial(side_by_side, "path", maze_file, route)
        # The referee decides, but the checker can name the mistake and draw it.
        if not (judgement := check("path", maze_file, route)).accepted:
            trial = _judged(judgement)
    return Attempt(trial._replace(messages=heat.messages, seconds=heat.seconds), compare)


def _sightings(handler: ProtocolHandler) -> str:
    maze = handler.maze
    inside = map(Cell._make, product(range(1, maze.rows - 1), range(1, maze.cols - 1)))
    return beside_unseen(maze, [cell for cell in inside if not has_seen(handler.explorer, cell)])


def _judged(judgement: Judgement) -> Trial:
    if judgement.accepted:
        return Trial(Verdict.ACCEPTED)
    return Trial(Verdict.WRONG_ANSWER, judgement.reason, judgement.cause, judgement.drawing)


def _failure(kind: str, detail: str) -> Trial:
    verdict, cause = _FAILURES[kind]
    return Trial(verdict, f"the program {detail}", cause)
