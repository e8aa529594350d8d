"""One submission's results so far, and the work that remains."""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from mazekit.judge.grading.config import GradingConfig
from mazekit.judge.grading.journal import Journal, Record, key_of
from mazekit.judge.grading.results import (
    SHRINKABLE,
    Build,
    Example,
    Grade,
    Trial,
    Verdict,
    judge_error,
)
from mazekit.judge.grading.submission import Submission
from mazekit.judge.grading.worker import Task, TaskResult
from mazekit.judge.suite import Case

_NO_EXAMPLE = Example("", "", "")  # saved when shrinking finds none, so that it is not repeated


class Batch(NamedTuple):
    """The cases for one task."""

    cases: Sequence[Case]
    is_shrinking: bool = False


class SubmissionState:
    """Starts from the journal, and adds every new result to it except a judge error."""

    def __init__(
        self, submission: Submission, cases: Sequence[Case], config: GradingConfig, journal: Journal
    ) -> None:
        self._submission, self._config, self._journal = submission, config, journal
        self._cases = {case.name: case for case in cases}
        self._build_key = _build_key(submission, config)
        self._run_key = _run_key(self._build_key, config)
        plain = config.rules._replace(time_limit=config.limits.seconds)
        self._plain_run_key = _run_key(self._build_key, config._replace(rules=plain))
        self._build: Build | None = journal.get(self._build_key)
        self._example: Example | None = None
        self.trials: dict[str, Trial] = {}
        if self._build and self._build.failure:
            self._fail(cases, _build_error(self._build))
        elif self._build:
            known = {case.name: self._stored(case) for case in cases}
            self.trials = {name: trial for name, trial in known.items() if trial}

    def first_batches(self) -> list[Batch]:
        rest = [case for name, case in self._cases.items() if name not in self.trials]
        return [Batch(rest)] if rest else self._shrinking_batches()

    def task(self, batch: Batch, scratch: Path | None) -> Task:
        mazes = tuple(case.maze for case in batch.cases)  # workers are never sent the answers
        return Task(self._submission, self._config, mazes, batch.is_shrinking, scratch)

    def record(self, batch: Batch, result: TaskResult) -> list[Batch]:
        """Store a task's results, and give the batches to run next."""
        if batch.is_shrinking:  # the mark does not depend on it
            self._example = result.example
            if not result.error:
                key = self._key(batch.cases[0], "example")
                self._journal.add({key: result.example or _NO_EXAMPLE})
            return []
        rest = batch.cases[len(result.trials) :]
        self._save(batch, result)
        if result.error:
            self._fail(rest, judge_error(result.error))
        elif result.build and result.build.failure:
            self._fail(rest, self._failure_to_build(result.build))
        elif rest:
            size = len(result.trials)  # about as many as fit in one time slice
            return [Batch(rest[index : index + size]) for index in range(0, len(rest), size)]
        return self._shrinking_batches() if len(self.trials) == len(self._cases) else []

    def grade(self) -> Grade:
        trials = {name: self.trials[name] for name in self._cases}
        example = None if self._example == _NO_EXAMPLE else self._example
        build, rules, entry = self._build or Build(), self._config.rules, self._submission
        return Grade(entry.name, build, trials, example, rules, entry.late, entry.student_id)

    def _key(self, case: Case, kind: str = "trial") -> str:
        return key_of(self._run_key, kind, _digest(case.input))

    def _stored(self, case: Case, kind: str = "trial") -> Any:
        """A result that kept to the plain time limit also stands when a language gets more."""
        if stored := self._journal.get(self._key(case, kind)):
            return stored
        stored = self._journal.get(key_of(self._plain_run_key, kind, _digest(case.input)))
        return (
            None if isinstance(stored, Trial) and stored.verdict == Verdict.TIME_LIMIT else stored
        )

    def _save(self, batch: Batch, result: TaskResult) -> None:
        records: dict[str, Record] = {}
        if self._build is None and result.build is not None:
            self._build = result.build
            if not self._submission.fault:  # what could not be read has no digest
                records[self._build_key] = result.build
        for case, trial in zip(batch.cases, result.trials, strict=False):
            self.trials[case.name] = records[self._key(case)] = trial
        self._journal.add(records)

    def _fail(self, cases: Sequence[Case], trial: Trial) -> None:
        self.trials.update((case.name, trial) for case in cases)

    def _failure_to_build(self, build: Build) -> Trial:
        if build is self._build:
            return _build_error(build)
        return judge_error(f"it built before, but now {build.failure}")

    def _shrinking_batches(self) -> list[Batch]:
        failure = self.grade().failed_case
        if not (self._config.shrinks and failure and failure[1].verdict in SHRINKABLE):
            return []
        case = self._cases[failure[0]]
        self._example = self._stored(case, "example")
        return [] if self._example else [Batch([case], is_shrinking=True)]


def _build_key(submission: Submission, config: GradingConfig) -> str:
    """Penalties and weights are in no key, since they are applied to the stored results."""
    rules = config.rules
    facts = _in_force(
        executable=rules.executable,
        compiler_flags=rules.compiler_flags,
        finds_recursion=rules.recursion != "allow",
        languages=rules.languages,
    )
    return key_of(config.problem.name, config.sandboxed, submission.digest, *facts)


def _run_key(build_key: str, config: GradingConfig) -> str:
    rules = config.rules
    facts = _in_force(
        require_route=rules.require_route,
        symbols=rules.symbols,
        time_factor=rules.time_factor,
        has_usual_factors=rules.time_limit is None,
    )
    return key_of(build_key, config.strict, [float(n) for n in config.limits], *facts)


def _in_force(**rules: object) -> list[tuple[str, object]]:
    """Leave out the rules that are not set, so that keys stay as they were before rules existed."""
    return [(name, value) for name, value in rules.items() if value not in (None, False, {})]


@cache  # every submission asks about the same cases
def _digest(maze_file: bytes) -> str:
    return hashlib.sha256(maze_file).hexdigest()


def _build_error(build: Build) -> Trial:
    # With no compiler output, the trouble is in what was handed in, and may be a stray file.
    cause = "does not build" if build.log else build.failure
    return Trial(
        Verdict.BUILD_ERROR, build.failure, cause, messages=build.log, diagnosis=build.error
    )
