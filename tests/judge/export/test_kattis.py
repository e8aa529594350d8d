"""Kattis packages, as Kattis's own tools see them."""

import os
import shutil
import subprocess
import sys

import pytest

from mazekit.judge.problems import PROBLEMS
from tests.helpers import BIN, run

pytestmark = pytest.mark.compiled


def export(problem, folder, *options):
    status, output, messages = run("export", problem, folder, "--to", "kattis", *options)
    assert (status, output) == (0, ""), messages
    return folder


@pytest.mark.skipif(
    not (shutil.which("pypy3") and (BIN / "verifyproblem").exists()),
    reason="needs pypy3 and problemtools",
)
def test_verifyproblem_passes(tmp_path):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    parts = ["-p", "config", "validators", "data", "submissions"]
    checks = [
        subprocess.Popen(
            [BIN / "verifyproblem", export(problem, tmp_path / problem, "--max-size", 5), *parts],
            env={**os.environ, "TMPDIR": str(tmp_path)},
            **options,
        )
        for problem in PROBLEMS
    ]
    reports = [check.communicate()[0] for check in checks]
    for problem, report in zip(PROBLEMS, reports, strict=True):
        assert f"{problem} tested: 0 errors" in report, report


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_statement_gives_the_bound_that_the_data_keeps(problem, tmp_path):
    export(problem, tmp_path, "--max-size", 17)
    assert r"R, C \le 17$" in (tmp_path / "problem_statement/problem.en.tex").read_text()
    assert (tmp_path / "data/testdata.yaml").read_text().endswith(f"{problem} 17\n")
    assert len(list(tmp_path.glob("data/sample/*.in"))) >= 2
    assert len(list(tmp_path.glob("data/sample/*.interaction"))) == 2 * (problem == "path")


def test_the_attached_kits_also_work_alone(tmp_path):
    kits = export("path", tmp_path, "--max-size", 5) / "attachments"
    subprocess.run(["g++", "-std=c++11", "-Wall", "-Werror", "main.cpp"], cwd=kits, check=True)
    for command in (["./a.out"], [sys.executable, "-S", "main.py"]):
        done = subprocess.run(command, cwd=kits, input="", capture_output=True, text=True)
        assert done.stdout == "Moves: 6\nJumps: 0\n"
