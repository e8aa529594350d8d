"""The table of problems. Each has a folder here, which is imported only when it is asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

from mazekit.errors import require_choice

if TYPE_CHECKING:
    from mazekit.judge.problem import Problem

# By each problem's name, the module that defines it as `PROBLEM`.
PROBLEMS = {
    "monster": "mazekit.judge.problems.monster",
    "distances": "mazekit.judge.problems.distances",
    "path": "mazekit.judge.problems.path",
}


def load_problem(name: str) -> "Problem":
    require_choice("problem", name, PROBLEMS)
    problem: Problem = import_module(PROBLEMS[name]).PROBLEM
    return problem
