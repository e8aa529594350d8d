"""A piece of work for any thread, process or machine. It carries all that it needs."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import mazekit
from mazekit.execution import StartError, sandbox_problem
from mazekit.judge.grading.building import build
from mazekit.judge.grading.case_runner import CaseRunner
from mazekit.judge.grading.config import GradingConfig
from mazekit.judge.grading.results import Build, Example, Trial
from mazekit.judge.grading.submission import Submission

# A task hands back after a while, so that little is lost to a kill and idle workers can share what
# is left. Each has to build again, so a slow build earns a longer turn.
_SHORTEST_TURN = 2.0  # seconds
_TURN_IN_BUILDS = 5


class Task(NamedTuple):
    """Try a submission on `mazes`, or else shrink the one maze.

    It works under `scratch`. That is None on a cluster, where each worker finds its own.
    """

    submission: Submission
    rules: GradingConfig
    mazes: tuple[bytes, ...]
    is_shrinking: bool = False
    scratch: Path | None = None
    version: str = mazekit.__version__


class TaskResult(NamedTuple):
    """What a task got done: `trials` are for the first of its mazes.

    `error` is a failure of ours that stopped it, and `exposure` is why it had no sandbox.
    """

    build: Build | None = None
    trials: tuple[Trial, ...] = ()
    example: Example | None = None
    error: str = ""
    exposure: str | None = None


def perform(task: Task) -> TaskResult:
    work = TaskResult(exposure=sandbox_problem() if task.rules.sandboxed else None)
    try:
        for latest in _steps(task, work):
            work = latest
    except Exception as error:  # whatever it is, it is not the student's doing
        return work._replace(error=explain(error))
    return work


def explain(error: BaseException) -> str:
    is_plain = isinstance(error, OSError | mazekit.MazeError)
    return str(error) if is_plain else f"{type(error).__name__}: {error}"


def _steps(task: Task, work: TaskResult) -> Iterator[TaskResult]:
    """Yield all that has been done, after each step."""
    if task.version != mazekit.__version__:
        raise StartError(f"a worker has mazekit {mazekit.__version__}, not {task.version}")
    if task.scratch is None:
        task.submission.require_present(frozenset(task.rules.hidden))
    began = time.monotonic()
    with tempfile.TemporaryDirectory("", "mazekit-", task.scratch, True) as name:
        folder = Path(name).resolve()
        built, program = build(task.submission, task.rules, folder)
        yield (work := work._replace(build=built))
        if program is None:
            return
        bench = CaseRunner(program, task.rules, folder)
        if task.is_shrinking:
            yield work._replace(example=bench.example(task.mazes[0]))
            return
        deadline = began + max(_SHORTEST_TURN, _TURN_IN_BUILDS * (time.monotonic() - began))
        for maze in task.mazes:
            yield (work := work._replace(trials=(*work.trials, bench.trial(maze))))
            if time.monotonic() > deadline:
                return
