"""A built program, tried on one maze after another."""

import time
from pathlib import Path
from typing import NamedTuple

from mazekit.execution import Program
from mazekit.execution.limits import KILLED
from mazekit.judge.grading.attempt import Attempt, attempt
from mazekit.judge.grading.building import without_folder
from mazekit.judge.grading.config import GradingConfig
from mazekit.judge.grading.results import SHRUNK, Example, Trial
from mazekit.judge.shrink import shrink

_SHRINKING_TIME = 30  # seconds


class CaseRunner(NamedTuple):
    """Its methods raise OSError if we cannot run the program. `folder` is where it was built."""

    program: Program
    rules: GradingConfig
    folder: Path

    def trial(self, maze_file: bytes) -> Trial:
        trial = self._attempt(maze_file).trial
        if KILLED in trial.reason:  # not by us: perhaps by a system that was short of memory
            trial = self._attempt(maze_file).trial
        return trial._replace(messages=without_folder(trial.messages, self.folder))

    def example(self, maze_file: bytes) -> Example | None:
        """Shrink a maze that it fails on, keeping the verdict. Give None if it passes this time."""
        deadline = time.monotonic() + _SHRINKING_TIME
        first = latest = self._attempt(maze_file)
        if first.trial.verdict not in SHRUNK:
            return None

        def fails_alike(candidate: bytes) -> bool:
            nonlocal latest
            if time.monotonic() > deadline:
                return False
            tried = self._attempt(candidate)
            if tried.trial.verdict == first.trial.verdict:
                latest = tried  # the shrinker keeps every maze that fails
            return latest is tried

        small = shrink(self.rules.problem, maze_file, fails_alike)
        return Example(small.decode(), latest.trial.reason, latest.compare())

    def _attempt(self, maze_file: bytes) -> Attempt:
        return attempt(self.program, self.rules, maze_file, self.folder)
