"""`mazekit rules`."""

import click

from mazekit.cli import judge_options
from mazekit.cli.streams import emit


@click.command("rules")
@judge_options.problem_argument
def command(problem: str) -> None:
    """Print a problem's rules file, to edit.

    PROBLEM is monster, distances or path. Save the output, and give it to `grade` or `export` as
    --rules.
    """
    from mazekit.judge.rules.template import rules_template

    emit([rules_template(problem).encode()])
