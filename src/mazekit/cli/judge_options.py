"""Arguments and options that the judging commands share."""

from collections.abc import Callable
from typing import Any

import click

from mazekit.judge.problems import PROBLEMS

problem_argument = click.argument("problem", type=click.Choice(list(PROBLEMS)), metavar="PROBLEM")
seed_option = click.option(
    "--seed", default=1, show_default=True, metavar="N", help="Vary the mazes."
)
cases_option = click.option(
    "--cases",
    type=click.Path(readable=False),
    metavar="DIR",
    help="Use each NAME.in here, or inputs/ and expected/.  [default: the built-in suite]",
)
rules_option = click.option(
    "--rules",
    type=click.Path(readable=False),
    metavar="FILE",
    help="The assignment's rules, as `mazekit rules` prints them. Other options override them.",
)
strict_option = click.option(
    "--strict", is_flag=True, help="Require the exact spacing, line ends and encoding."
)


def max_size_option(text: str, **settings: Any) -> Callable[[Any], Any]:
    return click.option(
        "--max-size", type=click.IntRange(min=5), metavar="N", help=text, **settings
    )
