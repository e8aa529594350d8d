"""The files of a package: its settings, statement, data and programs."""

import hashlib
import uuid
from collections.abc import Sequence
from pathlib import Path

from mazekit.judge.cases import Case
from mazekit.judge.export.kattis.interaction import interaction
from mazekit.judge.export.kattis.programs import attachments, submissions

_HERE = Path(__file__).parent
_TITLES = {"monster": "One More Monster", "distances": "Maze Distances", "path": "Blind Maze"}
_SAMPLES = {
    "monster": ("smallest", "ties", "smelly-treasure-is-taken"),
    "distances": ("one-route", "sealed-floor"),
    "path": ("one-route", "no-route-start-walled-in"),
}
_SETTINGS = """\
name: {title}
uuid: {uuid}
license: educational
rights_owner: The mazekit maintainers
validation: {validation}
validator_flags: {problem}
"""


def kattis_package(problem: str, cases: Sequence[Case]) -> dict[str, bytes]:
    """Give each file by its path. `cases` is a suite of ours, with no hard cases."""
    lines = [case.input.splitlines() for case in cases]
    side = max(max(len(rows) - (problem == "monster"), len(rows[-1])) for rows in lines)
    statement = (_HERE / problem / "problem.tex.in").read_text("utf-8")
    judge = "referee.py" if problem == "path" else "answers.py"
    texts = {
        "problem.yaml": _settings(problem, cases),
        "problem_statement/problem.en.tex": (
            f"\\problemname{{{_TITLES[problem]}}}\n\n{statement.replace('@SIDE@', str(side))}"
        ),
        "data/testdata.yaml": f"input_validator_flags: {problem} {side}\n",
        "input_validators/inputs.py": (_HERE / "validators/inputs.py").read_text("utf-8"),
        f"output_validators/{judge}": (_HERE / "validators" / judge).read_text("utf-8"),
        **{f"submissions/{name}": text for name, text in submissions(problem).items()},
        **{f"attachments/{name}": text for name, text in attachments(problem).items()},
    }
    return {**{name: text.encode() for name, text in texts.items()}, **_data(problem, cases)}


def _settings(problem: str, cases: Sequence[Case]) -> str:
    """Kattis knows a problem by its UUID, which should change when the data does."""
    digest = hashlib.sha256(b"".join(case.input for case in cases)).digest()
    return _SETTINGS.format(
        title=_TITLES[problem],
        uuid=uuid.UUID(bytes=digest[:16], version=4),
        validation="custom interactive" if problem == "path" else "custom",
        problem=problem,
    )


def _data(problem: str, cases: Sequence[Case]) -> dict[str, bytes]:
    """A small size can make two cases alike, and then the first is kept."""
    files: dict[str, bytes] = {}
    for case in cases:
        is_sample = case.name.partition("-")[2] in _SAMPLES[problem]
        stem = f"data/{'sample' if is_sample else 'secret'}/{case.name}"
        if is_sample or case.input not in files.values():
            files |= {f"{stem}.in": case.input, f"{stem}.ans": case.answer}
        if is_sample and problem == "path":
            files[f"{stem}.interaction"] = interaction(case.input)
    return files
