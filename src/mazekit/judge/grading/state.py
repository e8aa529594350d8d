"""One submission's results so far, and the work that remains."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple, Self

from mazekit.judge.cases import Case
from mazekit.judge.grading.config import GradingConfig
from mazekit.judge.grading.journal import Journal, Record, key_of
from mazekit.judge.grading.results import SHRUNK, Build, Example, Grade, Trial, Verdict, our_failure
from mazekit.judge.grading.submission import Submission
from mazekit.judge.grading.worker import Task, TaskResult

_NO_EXAMPLE = Example("", "", "")  # shrinking is over, and gave none


class CaseInput(NamedTuple):
    """A case without its answer, which never leaves this process."""

    name: str
    maze: bytes
    digest: str

    @classmethod
    def of(cls, case: Case) -> Self:
        return cls(case.name, case.input, hashlib.sha256(case.input).hexdigest())


class Step(NamedTuple):
    questions: Sequence[CaseInput]
    is_shrinking: bool = False


class SubmissionState:
    """Starts with what the journal knows, and adds to it all but our own failures."""

    def __init__(
        self,
        submission: Submission,
        questions: Sequence[CaseInput],
        rules: GradingConfig,
        journal: Journal,
    ) -> None:
        self._submission, self._rules, self._journal = submission, rules, journal
        self._questions = {question.name: question for question in questions}
        self._build_key = key_of(rules.problem, rules.sandboxed, submission.digest)
        self._terms = key_of(self._build_key, rules.strict, [float(n) for n in rules.limits])
        self._build: Build | None = journal.get(self._build_key)
        self._example: Example | None = None
        self.trials: dict[str, Trial] = {}
        if self._build and self._build.failure:
            self._fail(questions, _build_error(self._build))
        elif self._build:
            known = {question.name: journal.get(self._key(question)) for question in questions}
            self.trials = {name: trial for name, trial in known.items() if trial}

    def first_steps(self) -> list[Step]:
        rest = [question for name, question in self._questions.items() if name not in self.trials]
        return [Step(rest)] if rest else self._shrinking()

    def task(self, step: Step) -> Task:
        mazes = tuple(question.maze for question in step.questions)
        return Task(self._submission, self._rules, mazes, step.is_shrinking)

    def enter(self, step: Step, work: TaskResult) -> list[Step]:
        """Note what a step achieved, and give the steps that follow from it."""
        if step.is_shrinking:  # the mark stands without it
            self._example = work.example
            if not work.error:
                key = self._key(step.questions[0], "example")
                self._journal.add({key: work.example or _NO_EXAMPLE})
            return []
        rest = step.questions[len(work.trials) :]
        self._save(step, work)
        if work.error:
            self._fail(rest, our_failure(work.error))
        elif work.build and work.build.failure:
            self._fail(rest, self._failure_to_build(work.build))
        elif rest:
            size = len(work.trials)  # about a turn's worth
            return [Step(rest[at : at + size]) for at in range(0, len(rest), size)]
        return self._shrinking() if len(self.trials) == len(self._questions) else []

    def grade(self) -> Grade:
        trials = {name: self.trials[name] for name in self._questions}
        example = None if self._example == _NO_EXAMPLE else self._example
        build = self._build or Build()
        return Grade(self._submission.name, build, trials, example, self._rules.penalty)

    def _key(self, question: CaseInput, kind: str = "trial") -> str:
        return key_of(self._terms, kind, question.digest)

    def _save(self, step: Step, work: TaskResult) -> None:
        records: dict[str, Record] = {}
        if self._build is None and work.build is not None:
            self._build = work.build
            if not self._submission.fault:  # what could not be read has no fingerprint
                records[self._build_key] = work.build
        for question, trial in zip(step.questions, work.trials, strict=False):
            self.trials[question.name] = records[self._key(question)] = trial
        self._journal.add(records)

    def _fail(self, questions: Sequence[CaseInput], trial: Trial) -> None:
        self.trials.update((question.name, trial) for question in questions)

    def _failure_to_build(self, build: Build) -> Trial:
        if build is self._build:
            return _build_error(build)
        return our_failure(f"it built before, but now {build.failure}")

    def _shrinking(self) -> list[Step]:
        failure = self.grade().failure
        if not (self._rules.shrinks and failure and failure[1].verdict in SHRUNK):
            return []
        question = self._questions[failure[0]]
        self._example = self._journal.get(self._key(question, "example"))
        return [] if self._example else [Step([question], is_shrinking=True)]


def _build_error(build: Build) -> Trial:
    # With no word from a compiler, the trouble is in what was handed in, and may be a stray file.
    cause = "does not build" if build.log else build.failure
    return Trial(Verdict.BUILD_ERROR, build.failure, cause, messages=build.log)
