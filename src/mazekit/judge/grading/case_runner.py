"""Running a built program on one maze after another, and giving each run its verdict."""

import time
from pathlib import Path
from typing import NamedTuple

from mazekit.execution import Outcome, Program
from mazekit.judge.grading.building import without_folder
from mazekit.judge.grading.config import GradingConfig
from mazekit.judge.grading.results import SHRINKABLE, Example, Trial, Verdict
from mazekit.judge.problem import Attempt
from mazekit.judge.shrink import shrink
from mazekit.maze import Maze

_SHRINKING_TIME = 30  # seconds
_SIGKILL = 9  # the `signal` module lacks it on Windows

# The verdict and the cause for each `Attempt.failure`.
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


class CaseRunner(NamedTuple):
    """Its methods raise OSError if we cannot run the program. `folder` is where it was built."""

    program: Program
    config: GradingConfig
    folder: Path

    def trial(self, maze: Maze) -> Trial:
        attempt = self._attempt(maze)
        if attempt.signal == _SIGKILL:  # not sent by us: perhaps the system was short of memory
            attempt = self._attempt(maze)
        trial = _trial_of(attempt)._replace(seconds=attempt.seconds)
        if trial.verdict == Verdict.ACCEPTED:
            return trial
        messages = without_folder(attempt.messages, self.folder)
        return trial._replace(output=attempt.output, messages=messages)

    def example(self, maze: Maze) -> Example | None:
        """Shrink a maze that it fails on, keeping the verdict. Give None if it passes this time."""
        deadline = time.monotonic() + _SHRINKING_TIME
        latest = self._attempt(maze)
        verdict = _trial_of(latest).verdict
        if verdict not in SHRINKABLE:
            return None

        def fails_alike(candidate: Maze) -> bool:
            nonlocal latest
            if time.monotonic() > deadline:
                return False
            attempt = self._attempt(candidate)
            if _trial_of(attempt).verdict == verdict:
                latest = attempt  # the shrinker keeps every maze that fails
            return latest is attempt

        problem = self.config.problem
        small = problem.input_of(shrink(problem, maze, fails_alike))
        return Example(small.decode(), _trial_of(latest).reason, latest.compare())

    def _attempt(self, maze: Maze) -> Attempt:
        program, config, folder = self
        return config.problem.attempt(program, config.limits, maze, folder, strict=config.strict)


def _trial_of(attempt: Attempt) -> Trial:
    judgement = attempt.judgement
    if not judgement.accepted:
        return Trial(Verdict.WRONG_ANSWER, judgement.reason, judgement.cause, judgement.drawing)
    if attempt.failure is None:
        return Trial(Verdict.ACCEPTED)
    verdict, cause = _FAILURES[attempt.failure]
    return Trial(verdict, f"the program {attempt.detail}", cause)
