"""The terms on which submissions are graded."""

from pathlib import Path
from typing import NamedTuple

from mazekit.execution import Limits
from mazekit.judge.problem import Problem


class GradingConfig(NamedTuple):
    """`limits` hold for each case. `hidden` names what no build or run may see."""

    problem: Problem
    limits: Limits = Limits(seconds=2)
    strict: bool = False
    sandboxed: bool = True
    hidden: tuple[Path, ...] = ()
    shrinks: bool = True
    penalty: float = 0  # percent of full marks, for each compiler warning
