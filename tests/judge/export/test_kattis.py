"""Kattis packages, as Kattis's own tools see them."""

import os
import shutil
import subprocess
import sys

import pytest

from mazekit.judge.export.kattis import rules_not_held
from mazekit.judge.problems import PROBLEMS, load_problem
from mazekit.judge.rules import Rules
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


@pytest.mark.parametrize("problem", PROBLEMS)
def test_each_python_file_says_that_it_is_python_3(problem, tmp_path):
    files = list(export(problem, tmp_path, "--max-size", 5).rglob("*.py"))
    assert {file.read_text().splitlines()[0] for file in files} == {"#!/usr/bin/env python3"}


def test_every_rule_is_either_held_or_named():
    rules = Rules(*[1] * len(Rules._fields))
    notes = rules_not_held(load_problem("monster"), rules)
    assert [key for key in Rules._fields if not any(f" {key}" in note for note in notes)] == []
    assert rules_not_held(load_problem("monster"), Rules()) == []


def test_the_command_names_the_rules_that_kattis_cannot_hold(tmp_path):
    (tmp_path / "rules").write_text('late_penalty = 5\n[symbols]\nwall = "@"')
    options = "--to", "kattis", "--max-size", 5, "--rules", tmp_path / "rules"
    status, _, messages = run("export", "monster", tmp_path / "kattis", *options)
    assert (status, messages.count("cannot hold")) == (0, 2)
    assert not any("@" in file.read_text() for file in tmp_path.rglob("*.in"))


@pytest.mark.parametrize(("rule", "status"), [("false", 42), ("true", 43)])
def test_a_package_can_require_the_route(tmp_path, rule, status):
    (tmp_path / "rules").write_text(f"require_route = {rule}")
    package = export("path", tmp_path / "kattis", "--max-size", 5, "--rules", tmp_path / "rules")
    flags = (package / "problem.yaml").read_text().partition("validator_flags:")[2].split()
    record = min(package.glob("data/sample/*.interaction"))
    calls = [line[1:] for line in record.read_text().splitlines() if line.startswith(">")]
    files = [package / "output_validators/referee.py", record.with_suffix(".in"), "", tmp_path]
    for made, expected in [(calls, 42), (calls[:-1], status)]:
        command = [sys.executable, *files, *flags]
        done = subprocess.run(command, input="\n".join(made), text=True, capture_output=True)
        assert done.returncode == expected
