"""Running a built program on one maze after another, and giving each run its verdict."""

import time
from contextlib import suppress
from pathlib import Path

from mazekit.execution import BuildError, Limits, Outcome, Program
from mazekit.execution.diagnostics import exception_in, excerpt
from mazekit.judge.grading.building import (
    Runnable,
    build_with_sanitizer,
    own_files,
    require_working_interpreter,
    without_folder,
)
from mazekit.judge.grading.config import GradingConfig
from mazekit.judge.grading.results import SHRINKABLE, Example, Finding, Trial, Verdict
from mazekit.judge.problem import TEXT_KEPT, Attempt
from mazekit.judge.shrink import shrink
from mazekit.maze import Maze

_SHRINKING_TIME = 30  # seconds
_SIGKILL = 9  # the `signal` module lacks it on Windows
_SANITIZER_COST = 4  # times the time and the memory
_NO_ROUTE = Finding(
    "require_route", detail="the program gives no shortest route, by Submit or by printing it last"
)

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


class CaseRunner:
    """Its methods raise OSError if we cannot run the program. `folder` is where it was built."""

    def __init__(self, runnable: Runnable, config: GradingConfig, folder: Path) -> None:
        self._runnable, self._config, self._folder = runnable, config, folder
        language = runnable.built.language
        factor = config.rules.factor_of(language.name, language.time_factor) if language else 1
        self._limits = config.limits._replace(seconds=config.limits.seconds * factor)
        is_c = language is not None and language.name in ("c", "cpp")
        self._may_use_sanitizer = is_c and not runnable.built.is_command
        is_script = language and language.trivial and not language.build
        self._untried_language = language if is_script and not runnable.built.is_command else None

    def trial(self, maze: Maze) -> Trial:
        attempt = self._attempt(maze)
        if attempt.signal == _SIGKILL:  # not sent by us: perhaps the system was short of memory
            attempt = self._attempt(maze)
        trial = _trial_of(attempt)._replace(seconds=attempt.seconds)
        if trial.verdict == Verdict.ACCEPTED:
            return trial._replace(findings=(_NO_ROUTE,) if attempt.without_route else ())
        if attempt.failure == Outcome.CRASH and (language := self._untried_language):
            self._untried_language = None
            require_working_interpreter(language, self._config, self._folder)
        messages = without_folder(excerpt(attempt.stderr, TEXT_KEPT), self._folder)
        diagnosis = self._diagnose(attempt, maze) if attempt.failure == Outcome.CRASH else ""
        return trial._replace(output=attempt.output, messages=messages, diagnosis=diagnosis)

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

        problem = self._config.problem
        small = problem.input_of(shrink(problem, maze, fails_alike))
        return Example(small.decode(), _trial_of(latest).reason, latest.compare())

    def _attempt(self, maze: Maze) -> Attempt:
        attempt = self._run(self._runnable.built.program, self._limits, maze)
        if self._config.rules.require_route and attempt.without_route:
            return attempt._replace(judgement=attempt.without_route)
        return attempt

    def _run(self, program: Program, limits: Limits, maze: Maze) -> Attempt:
        config = self._config
        return config.problem.attempt(program, limits, maze, self._folder, strict=config.strict)

    def _diagnose(self, crash: Attempt, maze: Maze) -> str:
        """Say where a program crashed. Only a first crash is worth a build with the sanitizer."""
        files = own_files(self._folder / "build") | {x.name for x in self._runnable.built.sources}
        messages = crash.stderr.decode(errors="replace")
        if crash.signal and self._may_use_sanitizer:
            self._may_use_sanitizer = False
            messages = self._sanitizer_report(maze) or messages
        return without_folder(exception_in(messages, files), self._folder)

    def _sanitizer_report(self, maze: Maze) -> str:
        """Run it once more. No failure here may change the mark: there may be no sanitizer."""
        seconds, memory, *rest = self._limits
        limits = Limits(_SANITIZER_COST * seconds, _SANITIZER_COST * memory, *rest)
        with suppress(BuildError, OSError):
            folder = self._folder / "sanitized"
            program = build_with_sanitizer(self._runnable.source, self._config, folder).program
            report = self._run(program, limits, maze).stderr.decode(errors="replace")
            return report if exception_in(report) else ""
        return ""


def _trial_of(attempt: Attempt) -> Trial:
    judgement = attempt.judgement
    if not judgement.accepted:
        return Trial(Verdict.WRONG_ANSWER, judgement.reason, judgement.cause, judgement.drawing)
    if attempt.failure is None:
        return Trial(Verdict.ACCEPTED)
    verdict, cause = _FAILURES[attempt.failure]
    return Trial(verdict, f"the program {attempt.detail}", cause)
