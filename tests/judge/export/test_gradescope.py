"""The autograder, run from its zip as Gradescope runs it."""

import json
import os
import shutil
import subprocess
import zipfile

import pytest

from mazekit.execution import no_sandbox_reason
from mazekit.judge.export.gradescope.results import FAILURE_COST
from mazekit.race.course import course
from mazekit.race.kits import kit_files
from mazekit.race.referee import default_call_limit
from tests.execution.processes import eventually, running_with
from tests.helpers import BIN, EXAMPLES, ROOT, run

pytestmark = pytest.mark.compiled
SUBMISSIONS = ROOT / "tests/judge/submissions"
EXPLORER = kit_files("python")["solver.py"].decode()
HANGS = "import time; time.sleep(50)"


def install(root, problem, files, *options, **settings):
    """Lay out the folder as Gradescope does."""
    options = options or ("--max-size", 5)
    assert run("export", problem, root, "--to", "gradescope", *options)[0] == 0
    with zipfile.ZipFile(root / "autograder.zip") as archive:
        for entry in archive.infolist():
            os.chmod(archive.extract(entry, root / "source"), entry.external_attr >> 16)
    shutil.copy(root / "source/run_autograder", root)
    assignment = root / "source/assignment.json"
    assignment.write_text(json.dumps({**json.loads(assignment.read_text()), **settings}))
    for folder in ("submission", "results", "scratch"):
        (root / folder).mkdir()
    for name, source in files.items():
        (root / "submission" / name).write_text(source)


def start(root):
    places = {"MAZEKIT_AUTOGRADER": root, "TMPDIR": root / "scratch"}
    environment = {"PATH": f"{BIN}:/usr/bin:/bin", **places}
    return subprocess.run(root / "run_autograder", env=environment, capture_output=True, text=True)


def results_in(root):
    """Read the results, and hold them to Gradescope's format."""
    results = json.loads((root / "results/results.json").read_text())
    assert results["output_format"] == "text"
    assert results["score"] == pytest.approx(sum(t["score"] for t in results["tests"]), abs=0.01)
    for test in results["tests"]:
        assert (test["status"], test["score"]) in [("passed", test["max_score"]), ("failed", 0)]
        assert (test["output_format"], test["visibility"]) == ("text", "visible")
        assert test["name"]
        assert bool(test["output"]) == (test["status"] == "failed")
    return results


def autograde(root, *arguments, **settings):
    install(root, *arguments, **settings)
    done = start(root)
    assert done.returncode == 0, done.stderr
    assert eventually(lambda: running_with(root) == [])
    return results_in(root)


def leaderboard(results):
    assert {column["order"] for column in results["leaderboard"]} == {"asc"}
    return [column["value"] for column in results["leaderboard"]]


@pytest.mark.parametrize(
    ("problem", "file"), [("monster", "exhaustive.c"), ("distances", "breadth_first.py")]
)
def test_a_right_submission(tmp_path, problem, file):
    source = (SUBMISSIONS / problem / "accepted" / file).read_text()
    results = autograde(tmp_path, problem, {file: source})
    assert (results["score"], "leaderboard" in results) == (100, False)
    assert results["output"].startswith("accepted")


def test_a_wrong_submission_is_shown_a_small_maze(tmp_path):
    source = (SUBMISSIONS / "monster/wrong_answer/places_next_to_start.py").read_text()
    noise = "import os; os.write(2, b'<b>\\0\\x1b\\xff')\n"
    results = autograde(tmp_path, "monster", {"main.py": noise + source})
    assert 0 < results["score"] < 100
    assert "On this small maze: the cell is not legal" in results["output"]
    assert any(test["output"].endswith("<b>\ufffd\ufffd\ufffd") for test in results["tests"])


def test_a_hanging_submission_on_the_instructors_own_terms(tmp_path):
    (tmp_path / "cases").mkdir()
    shutil.copy(EXAMPLES / "treasure.txt", tmp_path / "cases/own.in")
    options = "--cases", tmp_path / "cases", "--time-limit", 0.3, "--points", 7
    (test,) = autograde(tmp_path, "monster", {"main.py": HANGS}, *options)["tests"]
    assert (test["name"], test["score"], test["max_score"]) == ("own", 0, 7)
    assert test["output"] == "time_limit: the program took more than 0.3 s"


def test_the_budget_ends_a_run_and_keeps_what_was_earned(tmp_path):
    source = EXPLORER.replace("maze.Submit(explore(maze))", f"if maze.Size() == (5, 5): {HANGS}")
    results = autograde(tmp_path, "path", {"main.py": source}, time_limit=50, budget=6)
    first, *_, last = results["tests"]
    assert first["status"] == "passed"
    assert "the 6 s for the whole submission ran out" in last["output"]
    assert leaderboard(results)[1] == 8 + len(results["tests"]) - 1


def test_the_leaderboard_has_the_races_cost(tmp_path):
    results = autograde(tmp_path, "path", {"solver.py": EXPLORER}, "--max-size", 5, "--seed", 7)
    race = run("race", "--seed", 7, "--entrant", tmp_path / "submission", "--json")[1]
    assert leaderboard(results) == [json.loads(race)["standings"][0]["cost"], 0]
    assert results["score"] == 100


@pytest.mark.parametrize("files", [{}, {"main.c": "int main( {"}, {"main.c": "int main() {}"}])
def test_a_failed_run_ranks_below_any_that_finished(tmp_path, files):
    cost, failed = leaderboard(autograde(tmp_path, "path", files))
    assert failed >= 8
    assert cost >= failed * FAILURE_COST
    assert sum(map(default_call_limit, course(1).values())) < FAILURE_COST


def test_our_own_failure_gives_no_mark(tmp_path):
    install(tmp_path, "monster", {"main.py": "pass"})
    (tmp_path / "source/mazekit/execution/supervisor.py").write_text("def send(*_): raise OSError")
    (tmp_path / "results/results.json").write_text("{}")
    assert start(tmp_path).returncode != 0
    assert not (tmp_path / "results/results.json").exists()


@pytest.mark.skipif(
    os.geteuid() != 0
    or no_sandbox_reason() is not None
    or not os.path.exists("/usr/bin/python3.11"),
    reason="needs root, bubblewrap and /usr/bin/python3.11, to stand in for Gradescope's container",
)
def test_with_no_sandbox_a_submission_has_neither_the_mazes_nor_the_results(tmp_path):
    paths = [("/autograder/source/assignment.json", os.R_OK), ("/autograder/results", os.W_OK)]
    source = f"import os; exit(str([os.getuid(), *(os.access(*pair) for pair in {paths})]))"
    root = tmp_path / "autograder"
    install(root, "monster", {"main.py": source})
    system = [path for path in ("/usr", "/bin", "/lib", "/lib64", "/etc") if os.path.exists(path)]
    container = [word for path in system for word in ("--ro-bind", path, path)]
    container += ["--dev", "/dev", "--proc", "/proc", "--perms", "1777", "--tmpfs", "/tmp"]
    container += ["--bind", root, "/autograder", "--ro-bind", os.devnull, shutil.which("bwrap")]
    command = [shutil.which("bwrap"), *container, "/autograder/run_autograder"]
    subprocess.run(command, env={"PATH": "/usr/bin:/bin"}, check=True)
    assert results_in(root)["tests"][0]["output"].endswith("[65534, False, False]")


@pytest.mark.parametrize(("is_old", "extra"), [(1, " python3.11"), (0, "")])
def test_setup_adds_a_newer_python_only_beside_an_old_one(tmp_path, is_old, extra):
    install(tmp_path, "monster", {})
    for tool, script in {"apt-get": 'echo "$@"', "python3": f"exit {is_old}"}.items():
        (tmp_path / "scratch" / tool).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "scratch" / tool).chmod(0o755)
    command = [shutil.which("bash"), tmp_path / "source/setup.sh"]
    printed = subprocess.check_output(command, env={"PATH": tmp_path / "scratch"}, text=True)
    assert printed.endswith(f" build-essential default-jdk-headless{extra}\n")
