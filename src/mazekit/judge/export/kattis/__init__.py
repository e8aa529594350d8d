"""A problem package in Kattis's legacy layout: its settings, statement, data and programs."""

import hashlib
import uuid
from collections.abc import Sequence
from importlib import resources
from pathlib import Path

from mazekit.judge.export.kattis.rules import rules_not_held
from mazekit.judge.problem import Problem
from mazekit.judge.rules import Rules
from mazekit.judge.suite import Case

_VALIDATORS = Path(__file__).with_name("validators")
_SETTINGS = """\
name: {title}
uuid: {uuid}
license: educational
rights_owner: The mazekit maintainers
validation: {validation}
validator_flags: {flags}
"""
_SHEBANG = b"#!/usr/bin/env python3\n"  # the legacy format tells Python 3 from Python 2 by this
_OPTIONAL_ROUTE = "This call is optional,\nbut what"
_REQUIRED_ROUTE = "You must make this call,\nand what"


def kattis_package(
    problem: Problem, cases: Sequence[Case], rules: Rules | None = None
) -> dict[str, bytes]:
    """Give each file by its path. `cases` is a suite of ours, with no hard cases.

    Of the rules, only `require_route` applies. So `problem` must have its usual symbols.
    """
    require_route = rules is not None and rules.require_route
    kattis, side = problem.kattis, max(case.longest_side for case in cases)
    statement = template(problem, "problem.tex").replace("@SIDE@", str(side))
    if require_route:
        statement = replace_once(statement, _OPTIONAL_ROUTE, _REQUIRED_ROUTE)
    texts = {
        "problem.yaml": _settings(problem, cases, require_route),
        "problem_statement/problem.en.tex": f"\\problemname{{{kattis.title}}}\n\n{statement}",
        "data/testdata.yaml": f"input_validator_flags: {problem.name} {side}\n",
        "input_validators/inputs.py": _validator("inputs.py"),
        f"output_validators/{kattis.validator}": _validator(kattis.validator),
        **{f"submissions/{name}": text for name, text in _submissions(problem).items()},
    }
    samples = [case for case in cases if case.name.partition("-")[2] in kattis.samples]
    files = {name: text.encode() for name, text in texts.items()}
    files |= problem.kattis_extras(samples) | _data(cases, samples)
    return {name: _SHEBANG * name.endswith(".py") + content for name, content in files.items()}


def template(problem: Problem, name: str) -> str:
    return (resources.files(problem.__module__) / "templates" / f"{name}.in").read_text("utf-8")


def replace_once(source: str, old: str, new: str) -> str:
    before, after = source.split(old)  # fails unless it is there exactly once
    return before + new + after


def _validator(name: str) -> str:
    return (_VALIDATORS / name).read_text("utf-8")


def _settings(problem: Problem, cases: Sequence[Case], require_route: bool) -> str:
    """Kattis knows a problem by its UUID, which should change when the data does."""
    digest = hashlib.sha256(b"".join(case.input for case in cases)).digest()
    return _SETTINGS.format(
        title=problem.kattis.title,
        uuid=uuid.UUID(bytes=digest[:16], version=4),
        validation="custom interactive" if problem.is_interactive else "custom",
        flags=f"{problem.name} require_route" if require_route else problem.name,
    )


def _submissions(problem: Problem) -> dict[str, str]:
    """Give each example program by its path, whose folder is the verdict that it earns."""
    solutions, mistakes = problem.kattis.solutions, problem.kattis.mistakes
    right = template(problem, solutions[0])
    return {
        **{f"accepted/{name}": template(problem, name) for name in solutions},
        **{f"wrong_answer/{name}": replace_once(right, *edit) for name, edit in mistakes.items()},
        "run_time_error/crashes.py": "raise SystemExit(1)\n",
        "time_limit_exceeded/never_ends.py": "while True:\n    pass\n",
    }


def _data(cases: Sequence[Case], samples: Sequence[Case]) -> dict[str, bytes]:
    """A small size can make two cases alike, and then the first is kept."""
    files: dict[str, bytes] = {}
    for case in cases:
        stem = f"data/{'sample' if case in samples else 'secret'}/{case.name}"
        if case in samples or case.input not in files.values():
            files |= {f"{stem}.in": case.input, f"{stem}.ans": case.answer}
    return files
