"""`mazekit grade`."""

import sys
from contextlib import suppress
from typing import Any

import click

from mazekit.cli import judge_options, limit_options
from mazekit.cli.options import json_option
from mazekit.cli.streams import NEGATIVE_ANSWER

_OUTPUT_FILE = click.Path(dir_okay=False, readable=False, writable=True)


def _percentage(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> float | None:
    if text is None:
        return None
    with suppress(ValueError):
        if 0 <= (percent := float(text.removesuffix("%"))) <= 100:
            return percent
    raise click.BadParameter(f"{text} is not a percentage from 0 to 100")


def _file(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    if name in ("", "-"):
        raise click.BadParameter("name a file")
    return name


@click.command("grade")
@judge_options.problem_argument
@click.argument(
    "sources", metavar="SUBMISSION...", nargs=-1, required=True, type=click.Path(readable=False)
)
@judge_options.rules_option
@judge_options.cases_option
@judge_options.max_size_option("Use no maze with more than N rows or columns.")
@judge_options.strict_option
@click.option(
    "--warning-penalty",
    callback=_percentage,
    metavar="P",
    help="Take P percent of full marks off for each compiler warning.",
)
@limit_options.time_limit_option("2, and more for a slow language")
@limit_options.memory_limit_option
@limit_options.output_limit_option
@limit_options.process_limit_option
@limit_options.sandbox_option
@limit_options.jobs_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option("--no-shrink", is_flag=True, help="Do not look for small mazes that go wrong.")
@click.option(
    "--journal",
    type=_OUTPUT_FILE,
    callback=_file,
    help="Keep the results in this file, and grade only what has changed since.",
)
@click.option("--report", type=_OUTPUT_FILE, callback=_file, help="Also write an HTML report.")
@limit_options.csv_option
@json_option
def command(problem: str, sources: tuple[str, ...], **options: Any) -> None:
    """Build programs, run them on a suite of mazes, and mark them.

    PROBLEM is monster (the maze is on standard input), distances (its file is the argument) or
    path (played as in `mazekit race`). A SUBMISSION is a Python, C, C++ or Java file, a folder of
    them with or without a Makefile, or a quoted command.

    A wrong answer is shown on a maze cut down small. The exit status is 0 only if all are
    accepted. If a run is interrupted, the same command takes it up again.
    """
    from mazekit.cli.commands.grade.run import Request, run

    request = Request(problem, sources, **options)
    limit_options.require_one_output(request.csv, request.as_json)
    if request.jobs and request.scheduler is not None:
        raise click.UsageError("--jobs is for this machine; a cluster uses all its workers")
    with limit_options.unwind_on_sigterm():
        all_accepted = run(request)
    if not all_accepted:
        sys.exit(NEGATIVE_ANSWER)
