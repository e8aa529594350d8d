"""Grades, as text, JSON and rows for a spreadsheet."""

import textwrap
from collections.abc import Iterator, Sequence

from mazekit.cli.tables import table_lines
from mazekit.execution.result import error_line
from mazekit.judge.grading import Grade, Verdict
from mazekit.judge.grading.results import FailureGroup, group_failures, percent
from mazekit.wording import printable

_WIDTH = 100
_NAMES_LISTED = 8


def grade_lines(grades: Sequence[Grade]) -> list[str]:
    """Give the marks, and then one example of each cause of failure."""
    failures = (line for group in group_failures(grades) for line in ("", *_failure_lines(group)))
    return [*_marks(grades), *map(printable, failures)]


def _marks(grades: Sequence[Grade]) -> list[str]:
    rows: list[list[object]] = [["Submission", "Verdict", "Passed", "Warnings", "Score"]]
    for grade in grades:
        passed = f"{grade.passed}/{len(grade.trials)}"
        rows.append([grade.name, grade.verdict, passed, grade.build.warnings, percent(grade.score)])
    if not any(grade.build.warnings for grade in grades):
        rows = [[*row[:3], *row[4:]] for row in rows]
    return table_lines(rows, left=[0, 1])


def _failure_lines(group: FailureGroup) -> Iterator[str]:
    grade = group.representative
    assert grade.failure is not None
    case, trial = grade.failure
    yield f"{_names(group.grades)}: {group.cause}"
    is_shared = len(group.grades) > 1
    if trial.has_run:
        yield from _wrapped(f"{f'{grade.name}, on' if is_shared else 'On'} {case}: {trial.reason}.")
    elif trial.reason != group.cause:
        yield from _wrapped(f"{grade.name}: {trial.reason}." if is_shared else f"{trial.reason}.")
    is_build = trial.verdict == Verdict.BUILD_ERROR
    if is_build or trial.verdict == Verdict.RUN_ERROR:
        yield from _wrapped(error_line(trial.messages, is_build=is_build))
    if grade.example:
        reason = "the same" if grade.example.reason == trial.reason else grade.example.reason
        yield from _wrapped(f"On the smallest maze found: {reason}.")
    if drawing := grade.example.drawing if grade.example else trial.drawing:
        yield from ("", *textwrap.indent(drawing, "  ").splitlines())


def _names(grades: Sequence[Grade]) -> str:
    names = ", ".join(grade.name for grade in grades[:_NAMES_LISTED])
    more = len(grades) - _NAMES_LISTED
    return f"{names} and {more} more" if more > 0 else names


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(
        text, _WIDTH, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
    )


def grade_json(grades: Sequence[Grade]) -> dict[str, object]:
    return {"submissions": [_grade_json(grade) for grade in grades]}


def _grade_json(grade: Grade) -> dict[str, object]:
    results = [
        {"case": case, "verdict": trial.verdict, "reason": trial.reason}
        for case, trial in grade.trials.items()
    ]
    return {
        **_summary(grade),
        "messages": grade.failure[1].messages if grade.failure else "",
        "shrunk": grade.example._asdict() if grade.example else None,
        "results": results,
    }


def grade_rows(grades: Sequence[Grade]) -> list[Sequence[object]]:
    summaries = [_summary(grade) for grade in grades]
    return [list(summaries[0]), *(list(summary.values()) for summary in summaries)]


def _summary(grade: Grade) -> dict[str, object]:
    case, trial = grade.failure or (None, None)
    return {
        "name": grade.name,
        "verdict": grade.verdict.value,
        "score": grade.score,
        "passed": grade.passed,
        "cases": len(grade.trials),
        "warnings": grade.build.warnings,
        "failed_case": case if trial and trial.has_run else None,
        "cause": trial and trial.cause,
        "reason": trial and trial.reason,
    }
