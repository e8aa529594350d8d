"""The terms on which submissions are graded."""

from pathlib import Path
from typing import NamedTuple, Self

from mazekit.execution import Limits
from mazekit.judge.problem import Problem
from mazekit.judge.problems import load_problem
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

    @classmethod
    def under(cls, rules: Rules, problem: str) -> Self:
        """Give the terms that an assignment's rules set, wherever it is graded."""
        variant = load_problem(problem).with_symbols(rules.symbols)
        return cls(variant, Limits(seconds=rules.seconds), rules=rules)
