"""How long whole commands take on a small maze, beside the least that Python could do."""

import subprocess
import sys
from functools import partial
from pathlib import Path

from benchmarks.measure import medians, milliseconds, report

_BIN = Path(sys.executable).parent
_EXAMPLES = Path(__file__).resolve().parent.parent / "examples"


def compare(command: str, example: str, code: str, at_most: float) -> None:
    program, *words = command.split()
    lines = {
        command: [_BIN / program, *words, _EXAMPLES / example],
        f'python -c "{code}"': [sys.executable, "-c", code],
    }
    run = partial(subprocess.run, stdout=subprocess.DEVNULL, check=True)
    times = medians({name: partial(run, line) for name, line in lines.items()}, 41)
    print(", ".join(f"{name} {milliseconds(seconds)}" for name, seconds in times.items()))
    ours, theirs = times.values()
    report(command, ours / theirs, at_most=at_most)


def main() -> None:
    compare("mazekit monster", "treasure.txt", "import click", at_most=1.3)
    compare("hw19", "bricks.txt", "pass", at_most=3)
