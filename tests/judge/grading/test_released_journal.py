"""A journal's keys as release 0.1.0 made them, when every language had the plain time limit."""

import hashlib
from pathlib import Path

import pytest

from mazekit.judge.grading import Build, GradingConfig, Trial, Verdict, read_submission
from mazekit.judge.grading.journal import Journal, key_of
from mazekit.judge.grading.state import SubmissionState
from mazekit.judge.rules import Rules
from mazekit.judge.suite_folder import read_suite
from tests.judge.grading.classroom import RIGHT
from tests.judge.grading.platforms import saved

STORED = (Verdict.ACCEPTED, Verdict.WRONG_ANSWER, Verdict.TIME_LIMIT)


def released_records(submission, cases):
    build = key_of("monster", True, submission.digest)
    run = key_of(build, False, [2.0, 512.0 * 2**20, 8.0 * 2**20, 16.0])
    keys = (key_of(run, "trial", hashlib.sha256(case.input).hexdigest()) for case in cases)
    return {build: Build(), **dict(zip(keys, map(Trial, STORED), strict=True))}


@pytest.mark.parametrize(
    ("rules", "reused"),
    [
        (Rules(time_limit=2), STORED),
        (Rules(), STORED[:2]),  # a slow language now gets longer, and may finish
        (Rules(points=5, warning_penalty=10, weights={"1": 2}), STORED[:2]),
        (Rules(time_limit=3), ()),
        (Rules(time_factor={"python": 0.5}), ()),
        (Rules(recursion="flag"), ()),
        (Rules(compiler_flags=[]), ()),
    ],
)
def test_a_released_result_is_reused_only_if_it_still_holds(rules, reused):
    config = GradingConfig.under(rules, "monster")
    cases = read_suite(config.problem, "cases", print)
    submission = read_submission("a", saved("a.py", RIGHT))
    Journal(Path("journal")).add(released_records(submission, cases))
    state = SubmissionState(submission, cases, config, Journal(Path("journal")))
    assert tuple(trial.verdict for trial in state.trials.values()) == reused
