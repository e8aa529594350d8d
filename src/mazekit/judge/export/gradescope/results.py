"""A grade and a race, as Gradescope's `results.json`."""

import re
from typing import Any, NamedTuple

from mazekit.judge.export.gradescope import Assignment
from mazekit.judge.grading import Build, Grade, Trial, Verdict
from mazekit.judge.problems import load_problem
from mazekit.race.course import course
from mazekit.race.results import RunResult, standings

# More than the call limits let anyone spend on the whole course, so one number gives the ranking.
FAILURE_COST = 10_000_000

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Progress(NamedTuple):
    """`runs` are by the names of the course's mazes. Only an interactive problem has any."""

    grade: Grade
    runs: dict[str, RunResult]


def nothing_done(assignment: Assignment) -> Progress:
    reason = f"not judged, as the {assignment.budget:g} s for the whole submission ran out"
    trials = dict.fromkeys(assignment.mazes, Trial(Verdict.TIME_LIMIT, reason))
    races = course(assignment.seed) if load_problem(assignment.problem).is_interactive else {}
    return Progress(Grade("", Build(), trials), dict.fromkeys(races, RunResult(reason="not_run")))


def results_of(assignment: Assignment, progress: Progress) -> dict[str, Any]:
    grade, runs = progress
    worth = assignment.points / len(grade.trials)
    results = {
        "score": round(worth * grade.passed, 4),
        "output": _paragraphs(*_summary(grade), _race_summary(runs)),
        "output_format": "text",
        "tests": [_test(name, trial, round(worth, 4)) for name, trial in grade.trials.items()],
    }
    return {**results, "leaderboard": _leaderboard(progress)} if runs else results


def _test(name: str, trial: Trial, worth: float) -> dict[str, Any]:
    is_passed = trial.verdict == Verdict.ACCEPTED
    messages = trial.messages and f"Its standard error ended:\n{trial.messages}"
    report = _paragraphs(f"{trial.verdict}: {trial.reason}", trial.drawing, messages)
    return {
        "name": _paragraphs(name),
        "name_format": "text",
        "score": worth if is_passed else 0,
        "max_score": worth,
        "status": "passed" if is_passed else "failed",
        "output": "" if is_passed else report,
        "output_format": "text",
        "visibility": "visible",
    }


def _summary(grade: Grade) -> list[str]:
    parts = [f"{grade.verdict}: passed {grade.passed} of {len(grade.trials)} cases."]
    parts += [grade.build.failure, grade.build.log]
    if example := grade.example:
        parts += [f"On this small maze: {example.reason}.", example.maze, example.drawing]
    return parts


def _race_summary(runs: dict[str, RunResult]) -> str:
    """What the program printed is not shown, since it could be a map of the course."""
    lines = [f"  {name}: {run.reason or run.cost}" for name, run in runs.items()]
    return "\n".join(["Moves and jumps in the race:", *lines]) if runs else ""


def _leaderboard(progress: Progress) -> list[dict[str, Any]]:
    """Whichever column it is sorted by, a run that failed anywhere comes after all that did not."""
    grade, runs = progress
    (standing,) = standings({grade.name: runs})
    failed = standing.failed + len(grade.trials) - grade.passed
    return [
        {"name": "Race cost", "value": standing.cost + FAILURE_COST * failed, "order": "asc"},
        {"name": "Mazes failed", "value": failed, "order": "asc"},
    ]


def _paragraphs(*parts: str) -> str:
    return _CONTROL.sub("\ufffd", "\n\n".join(part.rstrip() for part in parts if part))
