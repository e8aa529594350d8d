"""The results of grading: of a build, of one case, of a submission, and failures by cause."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    WRONG_ANSWER = "wrong_answer"
    TIME_LIMIT = "time_limit"
    MEMORY_LIMIT = "memory_limit"
    OUTPUT_LIMIT = "output_limit"
    RUN_ERROR = "run_error"
    BUILD_ERROR = "build_error"
    JUDGE_ERROR = "judge_error"


# The verdicts whose mazes we shrink. Exceeding a limit is slow, and usually takes a large maze.
SHRINKABLE = (Verdict.WRONG_ANSWER, Verdict.RUN_ERROR)


class Build(NamedTuple):
    """`failure` is empty if it built. `log` is the start of what the compiler said."""

    failure: str = ""
    warnings: int = 0
    log: str = ""


class Trial(NamedTuple):
    """One submission on one case. `cause` is a fixed phrase, by which failures are grouped.

    For a failure, `output` is the start of what it printed and `messages` the end of its standard
    error.
    """

    verdict: Verdict
    reason: str = ""
    cause: str = ""
    drawing: str = ""
    output: str = ""
    messages: str = ""
    seconds: float = 0.0

    @property
    def has_run(self) -> bool:
        return self.verdict not in (Verdict.BUILD_ERROR, Verdict.JUDGE_ERROR)


class Example(NamedTuple):
    """A small maze that a program gets wrong: the file, why, and expected beside actual."""

    maze: str
    reason: str
    drawing: str


class Grade(NamedTuple):
    """One submission's results. `trials` are keyed by the names of the cases, in their order."""

    name: str
    build: Build
    trials: dict[str, Trial]
    example: Example | None = None
    penalty: float = 0

    @property
    def failure(self) -> tuple[str, Trial] | None:
        """The case that decides the verdict: one that we could not judge, or the first to fail."""
        failures = [pair for pair in self.trials.items() if pair[1].verdict != Verdict.ACCEPTED]
        ours = [pair for pair in failures if pair[1].verdict == Verdict.JUDGE_ERROR]
        return next(iter(ours or failures), None)

    @property
    def verdict(self) -> Verdict:
        return self.failure[1].verdict if self.failure else Verdict.ACCEPTED

    @property
    def passed(self) -> int:
        return sum(trial.verdict == Verdict.ACCEPTED for trial in self.trials.values())

    @property
    def slowest(self) -> float:
        return max(trial.seconds for trial in self.trials.values())

    @property
    def score(self) -> float | None:
        """A share from 0 to 1. After a failure of ours there is none, which is not 0."""
        if self.verdict == Verdict.JUDGE_ERROR:
            return None
        lost = self.build.warnings * self.penalty / 100
        share = self.passed / len(self.trials)
        return max(0.0, round(share - lost, 12)) if lost else share


def judge_error(reason: str) -> Trial:
    return Trial(Verdict.JUDGE_ERROR, reason, "the judge failed, so there is no mark yet")


def percent(score: float | None) -> str:
    """Only full marks show as 100%."""
    if score is None:
        return "-"
    return f"{min(score, 0.999) if score < 1 else 1:.1%}".replace(".0%", "%")


class FailureGroup(NamedTuple):
    """The submissions that failed for one cause. `representative` has the smallest example."""

    verdict: Verdict
    cause: str
    grades: list[Grade]

    @property
    def representative(self) -> Grade:
        sizes = {len(grade.example.maze): grade for grade in self.grades[::-1] if grade.example}
        return sizes[min(sizes)] if sizes else self.grades[0]


def group_failures(grades: Iterable[Grade]) -> list[FailureGroup]:
    """Put our own failures first, since they need doing again, and then the commonest."""
    members: dict[tuple[Verdict, str], list[Grade]] = {}
    for grade in grades:
        if grade.failure:
            members.setdefault((grade.verdict, grade.failure[1].cause), []).append(grade)
    groups = [FailureGroup(*key, group) for key, group in members.items()]
    return sorted(groups, key=lambda it: (it.verdict != Verdict.JUDGE_ERROR, -len(it.grades)))
