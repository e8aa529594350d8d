"""Grading the one submission in an autograder's folder, within a budget of time."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import NoReturn

from mazekit.execution import Limits, no_sandbox_reason
from mazekit.execution.supervisor_pool import stop_all, stop_all_and_exit
from mazekit.judge.export.gradescope import FILE, Assignment
from mazekit.judge.export.gradescope.results import Progress, nothing_done, results_of
from mazekit.judge.grading import GradingConfig, Submission, Trial, Verdict, read_submission
from mazekit.judge.grading.building import build
from mazekit.judge.grading.case_runner import CaseRunner
from mazekit.judge.problems import load_problem
from mazekit.race.course import course
from mazekit.race.referee import default_time_limit, referee

_NOBODY = 65534
_WHAT_GRADING_NEEDS = "import sys, tempfile; open(sys.argv[1]); tempfile.TemporaryFile()"


def main(root: str) -> NoReturn:
    """Print the results. A failure of ours is raised, so that it is never taken for a mark."""
    assignment = Assignment.from_bytes(Path(root, "source", FILE).read_bytes())
    submission = read_submission("submission", str(Path(root, "submission").resolve(strict=True)))
    if no_sandbox_reason() and not _drop_root():
        print("mazekit: the submission runs with the autograder's own rights.", file=sys.stderr)
    progress = _within_budget(assignment, submission)
    print(json.dumps(results_of(assignment, progress), indent=2), flush=True)
    stop_all_and_exit()  # without waiting for a thread that ran out of time


def _within_budget(assignment: Assignment, submission: Submission) -> Progress:
    stages = [nothing_done(assignment)]

    def work(folder: Path) -> None:
        for stage in _stages(assignment, submission, folder, stages[0]):
            stages.append(stage)  # one by one, since the time may run out at any of them

    with tempfile.TemporaryDirectory(prefix="mazekit-", ignore_cleanup_errors=True) as folder:
        future = ThreadPoolExecutor(1).submit(work, Path(folder).resolve())
        if wait([future], assignment.budget).done:
            future.result()
        latest = stages[-1]
        stop_all()
    return latest


def _stages(
    assignment: Assignment, submission: Submission, folder: Path, start: Progress
) -> Iterator[Progress]:
    """Yield all that is known after each step: the marks first, then the race, then a hint."""
    problem, (grade, runs) = load_problem(assignment.problem), start
    config = GradingConfig(problem, Limits(assignment.time_limit))
    built, program = build(submission, config, folder)
    grade = grade._replace(build=built)
    if program is None:
        unbuilt = Trial(Verdict.BUILD_ERROR, "the program did not build")
        yield Progress(grade._replace(trials=dict.fromkeys(grade.trials, unbuilt)), runs)
        return
    runner = CaseRunner(program, config, folder)
    mazes = {name: problem.read_maze(file.encode()) for name, file in assignment.mazes.items()}
    for name, maze in mazes.items():
        grade = grade._replace(trials={**grade.trials, name: runner.trial(maze)})
        yield Progress(grade, runs)
    for name, maze in course(assignment.seed).items() if runs else ():
        runs = {**runs, name: referee(program, maze, Limits(default_time_limit(maze)))}
        yield Progress(grade, runs)
    if grade.failure:
        example = runner.example(mazes[grade.failure[0]])
        yield Progress(grade._replace(example=example), runs)


def _drop_root() -> bool:
    """Become `nobody`, if we are root and that user could do the grading. Say whether we did.

    Gradescope runs an autograder as root, in a container where there may be no sandbox.
    Linux still keeps our memory and open files from the other processes of that user.
    """
    if os.name != "posix" or os.geteuid() != 0 or not _can_nobody_grade():
        return False
    os.chdir("/")
    os.setgroups([])
    os.setgid(_NOBODY)
    os.setuid(_NOBODY)
    return True


def _can_nobody_grade() -> bool:
    command = [sys.executable, "-I", "-S", "-c", _WHAT_GRADING_NEEDS, __file__]
    try:
        trial = subprocess.run(
            command, user=_NOBODY, group=_NOBODY, extra_groups=[], capture_output=True
        )
    except OSError:
        return False
    return trial.returncode == 0
