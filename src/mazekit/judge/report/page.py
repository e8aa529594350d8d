"""The instructor's report on a whole class."""

import statistics
from collections import Counter
from collections.abc import Sequence

from mazekit.judge.grading import Grade, GradingConfig, Verdict
from mazekit.judge.grading.results import group_failures
from mazekit.judge.report.templates import render


def report_page(grades: Sequence[Grade], config: GradingConfig) -> bytes:
    verdicts = Counter(grade.verdict for grade in grades)
    scores = [grade.score for grade in grades if grade.score is not None]
    return render(
        "report",
        grades=grades,
        config=config,
        verdicts={verdict: verdicts[verdict] for verdict in Verdict if verdict in verdicts},
        mean=statistics.fmean(scores) if scores else None,
        median=statistics.median(scores) if scores else None,
        groups=group_failures(grades),
        numbers={grade.name: number for number, grade in enumerate(grades, 1)},
        hard_cases=_hard_cases(grades),
    )


def _hard_cases(grades: Sequence[Grade]) -> list[tuple[str, int]]:
    """Count the programs that ran and failed, for each case that any did."""
    trials = (pair for grade in grades for pair in grade.trials.items() if pair[1].has_run)
    failed = Counter(name for name, trial in trials if trial.verdict != Verdict.ACCEPTED)
    return failed.most_common()
