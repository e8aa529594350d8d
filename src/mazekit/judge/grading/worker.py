"""A task for a worker: build one submission and run it. The task carries all that it needs."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import mazekit
from mazekit.execution import StartError, no_sandbox_reason
from mazekit.execution.shortage import require_resources
from mazekit.judge.grading.building import build
from mazekit.judge.grading.case_runner import CaseRunner
from mazekit.judge.grading.config import GradingConfig
from mazekit.judge.grading.results import Build, Example, Trial, Verdict
from mazekit.judge.grading.submission import Submission
from mazekit.maze import Maze

# A task returns after one time slice, so that a kill loses little and idle workers can share the
# remaining cases. Each task builds again, so a slow build gets a longer slice.
_MIN_SLICE = 2.0  # seconds
_SLICE_IN_BUILDS = 5


class Task(NamedTuple):
    """Run a submission on `mazes`, or else shrink the one maze."""

    submission: Submission
    config: GradingConfig
    mazes: tuple[Maze, ...]
    is_shrinking: bool = False
    scratch: Path | None = None  # None on a cluster, where each worker uses its own
    version: str = mazekit.__version__


class TaskResult(NamedTuple):
    build: Build | None = None
    trials: tuple[Trial, ...] = ()  # for as many of the mazes as it reached
    example: Example | None = None
    error: str = ""  # a failure of ours that stopped the task
    no_sandbox_reason: str | None = None


def run_task(task: Task) -> TaskResult:
    result = TaskResult()
    try:
        if task.config.sandboxed:
            result = TaskResult(no_sandbox_reason=no_sandbox_reason())
        for latest in _partial_results(task, result):
            result = latest
    except Exception as error:  # whatever it is, it is not the student's doing
        return result._replace(error=describe_error(error))
    return result


def checked_trial(runner: CaseRunner, maze: Maze) -> Trial:
    """Run one case. Raise StartError if it fails while this machine is short of processes."""
    trial = runner.trial(maze)
    if trial.verdict != Verdict.ACCEPTED:
        require_resources()  # a program that cannot fork may exit quietly, with no answer
    return trial


def describe_error(error: BaseException) -> str:
    is_plain = isinstance(error, OSError | mazekit.MazeError)
    return str(error) if is_plain else f"{type(error).__name__}: {error}"


def _partial_results(task: Task, result: TaskResult) -> Iterator[TaskResult]:
    """Yield the result so far after each step, so that an error loses none of it."""
    if task.version != mazekit.__version__:
        raise StartError(f"a worker has mazekit {mazekit.__version__}, not {task.version}")
    if task.scratch is None:
        task.submission.require_present(frozenset(task.config.hidden))
    started = time.monotonic()
    with tempfile.TemporaryDirectory("", "mazekit-", task.scratch, True) as name:
        folder = Path(name).resolve()
        built, runnable = build(task.submission, task.config, folder)
        yield (result := result._replace(build=built))
        if runnable is None:
            return
        runner = CaseRunner(runnable, task.config, folder)
        if task.is_shrinking:
            yield result._replace(example=runner.example(task.mazes[0]))
            return
        deadline = started + max(_MIN_SLICE, _SLICE_IN_BUILDS * (time.monotonic() - started))
        for maze in task.mazes:
            trial = checked_trial(runner, maze)
            yield (result := result._replace(trials=(*result.trials, trial)))
            if time.monotonic() > deadline:
                return
