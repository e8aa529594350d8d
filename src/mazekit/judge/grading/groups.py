"""Failures, grouped by their cause."""

from collections.abc import Iterable
from typing import NamedTuple

from mazekit.judge.grading.results import Grade, Verdict


class Group(NamedTuple):
    """`grades` are in the order given, and `shown` is the one with the smallest example."""

    verdict: Verdict
    cause: str
    grades: list[Grade]

    @property
    def shown(self) -> Grade:
        sizes = {len(grade.example.maze): grade for grade in self.grades[::-1] if grade.example}
        return sizes[min(sizes)] if sizes else self.grades[0]


def groups_of(grades: Iterable[Grade]) -> list[Group]:
    """Put our own failures first, since they need doing again, and then the commonest."""
    members: dict[tuple[Verdict, str], list[Grade]] = {}
    for grade in grades:
        if grade.failure:
            members.setdefault((grade.verdict, grade.failure[1].cause), []).append(grade)
    groups = [Group(verdict, cause, group) for (verdict, cause), group in members.items()]
    return sorted(groups, key=lambda it: (it.verdict != Verdict.JUDGE_ERROR, -len(it.grades)))
