"""The HTML report: one file, with no script and nothing to fetch."""

import statistics
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import jinja2

from mazekit import __version__
from mazekit.execution import MEGABYTE
from mazekit.judge.grading import Grade, GradingConfig, Verdict
from mazekit.judge.grading.results import group_failures, percent
from mazekit.wording import counted, printable

_TEMPLATE = Path(__file__).with_name("report.html.jinja")


def report_page(grades: Sequence[Grade], config: GradingConfig) -> bytes:
    environment = jinja2.Environment(
        autoescape=True,
        finalize=_escape_controls,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(counted=counted, percent=percent)
    verdicts = Counter(grade.verdict for grade in grades)
    scores = [grade.score for grade in grades if grade.score is not None]
    page = environment.from_string(_TEMPLATE.read_text("utf-8")).render(
        grades=grades,
        config=config,
        megabytes=config.limits.memory / MEGABYTE,
        version=__version__,
        verdicts={verdict: verdicts[verdict] for verdict in Verdict if verdict in verdicts},
        mean=statistics.fmean(scores) if scores else None,
        median=statistics.median(scores) if scores else None,
        groups=group_failures(grades),
        numbers={grade.name: number for number, grade in enumerate(grades, 1)},
        hard_cases=_hard_cases(grades),
    )
    return page.encode()


def _hard_cases(grades: Sequence[Grade]) -> list[tuple[str, int]]:
    """Count the programs that ran and failed, for each case that any did."""
    trials = (pair for grade in grades for pair in grade.trials.items() if pair[1].has_run)
    failed = Counter(name for name, trial in trials if trial.verdict != Verdict.ACCEPTED)
    return failed.most_common()


def _escape_controls(value: object) -> object:
    """Spell out control characters, which could hide or reverse the text around them."""
    if not isinstance(value, str) or hasattr(value, "__html__"):
        return value
    return printable(value.replace("\r\n", "\n"), keep="\n\t")
