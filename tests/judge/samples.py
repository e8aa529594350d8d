"""The sample submissions, and a quick way to run those in Python."""

import io
import sys
from collections import deque
from contextlib import redirect_stdout
from functools import cache
from unittest.mock import patch

from tests.helpers import ROOT

SUBMISSIONS = ROOT / "tests/judge/submissions"


def samples(pattern):
    """List the files and folders that match PROBLEM/VERDICT/NAME."""
    return sorted(path for path in SUBMISSIONS.glob(pattern) if path.name != "__pycache__")


def problem_of(sample):
    return sample.parent.parent.name


def name_of(sample):
    return f"{problem_of(sample)}/{sample.name}"


def output_of(sample, maze_file):
    """Run a monster or distances sample in this process, which is far quicker than a new one."""
    text = maze_file.decode()
    lines = deque(text.splitlines())
    names = {"input": lines.popleft, "open": lambda _name: io.StringIO(text)}
    with redirect_stdout(io.StringIO()) as output, patch.object(sys, "argv", ["sample", "maze"]):
        exec(_code(sample), names)
    return output.getvalue().encode()


@cache
def _code(sample):
    return compile(sample.read_text("utf-8"), str(sample), "exec")
