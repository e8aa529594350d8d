"""A page for each student, made from that student's grade and nothing else."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from mazekit.judge.grading import Grade, GradingConfig, Verdict
from mazekit.judge.report.templates import render

_LONGEST_STEM = 60  # characters, which take at most 240 of a file name's 255 bytes


def feedback_page(grade: Grade, config: GradingConfig) -> bytes:
    ran = {case: trial for case, trial in grade.trials.items() if trial.has_run}
    failed = {case: trial for case, trial in ran.items() if trial.verdict != Verdict.ACCEPTED}
    assignment = config.rules.name or config.problem.name
    return render("feedback", grade=grade, config=config, assignment=assignment, failed=failed)


def page_names(grades: Sequence[Grade]) -> list[str]:
    """Name each page for its student. No two names are the same, whatever their case."""
    stems = [_stem(grade) for grade in grades]
    counts = Counter(map(str.casefold, stems))
    return [
        f"{stem}.html" if counts[stem.casefold()] == 1 else f"{stem}+{_hash(grade.name)}.html"
        for stem, grade in zip(stems, grades, strict=True)
    ]


def _stem(grade: Grade) -> str:
    ending = f"_{grade.student_id}" if grade.student_id else ""
    name = unicodedata.normalize("NFC", grade.name.removesuffix(f" ({grade.student_id})"))
    safe = re.sub(r"[^\w.-]+", "_", name).strip("_.-") or "submission"
    return (safe[: _LONGEST_STEM - len(ending)] + ending)[-_LONGEST_STEM:]


def _hash(name: str) -> str:
    return hashlib.sha256(ascii(name).encode()).hexdigest()[:8]
