"""What becomes of each rule that a Kattis package cannot hold."""

from mazekit.judge.problem import Problem
from mazekit.judge.rules import Rules

_INSTEAD = {
    "name": "the problem keeps its own title",
    "points": "a submission is only accepted or rejected",
    "executable": "it runs no Makefile",
    "compiler_flags": "it compiles with its own",
    "warning_penalty": "warnings cost nothing",
    "late_penalty": "a package knows no due date",
    "due": "set the date on Kattis itself",
    "recursion": "a recursive program is accepted",
    "visible_cases": "students see the samples, and no other case",
    "time_limit": "it sets one from the slowest right solution in the package",
    "time_factor": "every language has the same time limit",
    "weights": "a submission must pass every case",
    "symbols": "the statement, data and validators keep the problem's usual symbols",
    "languages": "it offers only its own",
}


def rules_not_held(problem: Problem, rules: Rules) -> list[str]:
    """Give a sentence for each rule that is set, and that the package does not apply."""
    unset = Rules()
    if problem.is_interactive:  # a program never sees the symbols
        unset = unset._replace(symbols=rules.symbols)
    notes = [
        f"A Kattis package cannot hold {key}: {instead}."
        for key, instead in _INSTEAD.items()
        if getattr(rules, key) != getattr(unset, key)
    ]
    if rules.require_route:
        notes.append("On Kattis, require_route is met only by Submit: a printed route is not read.")
    return notes
