"""The former home of suites, until its importers have moved."""

from mazekit.judge import suite
from mazekit.judge.problems import load_problem
from mazekit.judge.suite import Case

__all__ = ["Case", "make_suite"]


def make_suite(problem: str, **options: int) -> list[Case]:
    return suite.make_suite(load_problem(problem), **options)  # type: ignore[arg-type]
