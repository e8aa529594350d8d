"""The terms on which submissions are graded."""

from pathlib import Path
from typing import NamedTuple

from mazekit.execution import Limits
from mazekit.judge.problem import Problem
from mazekit.judge.rules import DEFAULT_TIME_LIMIT, Rules


class GradingConfig(NamedTuple):
    """`hidden` names what no build or run may see.

    `limits` hold for each case, once the time is multiplied by `rules.factor_of` the language.
    """

    problem: Problem
    limits: Limits = Limits(seconds=DEFAULT_TIME_LIMIT)
    strict: bool = False
    sandboxed: bool = True
    hidden: tuple[Path, ...] = ()
    shrinks: bool = True
    rules: Rules = Rules()
