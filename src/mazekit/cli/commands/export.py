"""`mazekit export`."""

import re
from pathlib import Path

import click

from mazekit.cli import judge_options, limit_options
from mazekit.cli.streams import tell
from mazekit.judge.problems import load_problem

_ZIP = "autograder.zip"


@click.command("export")
@judge_options.problem_argument
@click.argument("folder", metavar="DIR", type=click.Path(readable=False, path_type=Path))
@click.option(
    "--to",
    "platform",
    type=click.Choice(["kattis", "gradescope"], case_sensitive=False),
    required=True,
    help="The platform.",
)
@judge_options.seed_option
@judge_options.max_size_option("Let no case have more than N rows or columns.  [default: 200]")
@judge_options.cases_option
@click.option(
    "--points", type=click.IntRange(1, 10**6), metavar="N", help="Full marks.  [default: 100]"
)
@limit_options.time_limit_option("2")
def command(
    problem: str,
    folder: Path,
    platform: str,
    seed: int,
    max_size: int | None,
    cases: str | None,
    points: int | None,
    time_limit: float | None,
) -> None:
    """Write a problem for Kattis or Gradescope.

    PROBLEM is monster, distances or path. DIR becomes a Kattis package, or gets a Gradescope
    autograder.zip. No file is ever replaced. --cases, --points and --time-limit are for Gradescope.
    """
    from mazekit.judge.export import require_nothing_else, write_package
    from mazekit.judge.export.gradescope import Assignment, autograder_zip
    from mazekit.judge.export.kattis import kattis_package
    from mazekit.judge.suite import LARGEST, make_suite
    from mazekit.judge.suite_folder import read_suite

    if platform == "kattis" and (cases, points, time_limit) != (None, None, None):
        raise click.UsageError("--cases, --points and --time-limit are only for Gradescope")
    if cases is None:
        suite = make_suite(load_problem(problem), seed=seed, max_size=max_size or LARGEST)
    elif max_size is None:
        suite = read_suite(load_problem(problem), cases)
    else:
        raise click.UsageError("--max-size is for the built-in suite, so give it no --cases")

    if platform == "gradescope":
        mazes = {case.name: case.input.decode() for case in suite}
        assignment = Assignment(problem, mazes, seed, points or 100, time_limit or 2)
        write_package({_ZIP: autograder_zip(assignment)}, folder)
        tell(f"Wrote {folder / _ZIP}, with {len(suite)} cases.")
        return
    files = kattis_package(load_problem(problem), suite)
    require_nothing_else(files, folder)
    write_package(files, folder)
    tell(f"Wrote a Kattis package to {folder}.")
    if not re.fullmatch("[a-z0-9]+", folder.resolve().name):
        tell("mazekit: rename the folder, since Kattis allows only a to z and digits in its name.")
