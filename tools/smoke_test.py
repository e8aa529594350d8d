"""Try an installed mazekit briefly: run this with its Python. `--grade` also needs bubblewrap."""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "examples"
SUBMISSIONS = ROOT / "tests/judge/submissions/distances"
# Trailing spaces, which a regular expression once choked on in early Python 3.11.
MICROMOUSE = "o---o---o  \n| G     |  \no---o   o  \n| S     |  \no---o---o  \n"


def mazekit(*words: object, status: int = 0) -> str:
    """Run a command, with every warning an error, and give its output."""
    command = [sys.executable, "-W", "error", "-m", "mazekit", *map(str, words)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    if done.returncode != status or "Traceback" in done.stderr or "no sandbox" in done.stderr:
        sys.exit(f"{' '.join(command)} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def try_commands() -> None:
    assert mazekit("--version").endswith("(compiled)\n")
    for line in mazekit("--help").partition("Commands:\n")[2].splitlines():
        if line[:3].strip():
            mazekit(line.split()[0], "--help")
    mazekit("distances", EXAMPLES / "bricks.txt")
    mazekit("monster", EXAMPLES / "treasure.txt")
    mazekit("explore", EXAMPLES / "goal.txt")
    Path("mouse.txt").write_text(MICROMOUSE)
    assert json.loads(mazekit("solve", "mouse.txt", "--json"))["length"] > 0
    mazekit("convert", EXAMPLES / "goal.txt", "--to", "png", "-o", "goal.png")
    assert mazekit("solve", "goal.png") == mazekit("solve", EXAMPLES / "goal.txt")
    mazekit("show", EXAMPLES / "goal.txt", "-o", "goal.svg")
    mazekit("export", "path", "week", "--to", "gradescope", "--max-size", 5)


def try_grading() -> None:
    programs = [
        "accepted/breadth_first.py",
        "accepted/with_makefile",
        "wrong_answer/forgets_west.py",
    ]
    # This needs the parsers, which a free-threaded Python goes without.
    is_free_threaded = sysconfig.get_config_var("Py_GIL_DISABLED")
    Path("rules.toml").write_text("" if is_free_threaded else 'recursion = "reject"')
    options = ["--rules", "rules.toml", "--max-size", 7, "--report", "report.html", "--json"]
    options.append("--no-shrink")
    sources = [SUBMISSIONS / program for program in programs]
    marks = json.loads(mazekit("grade", "distances", *sources, *options, status=1))
    verdicts = [entry["verdict"] for entry in marks["submissions"]]
    assert verdicts == ["accepted", "accepted", "wrong_answer"], marks


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        os.chdir(folder)
        try:
            try_commands()
            if "--grade" in sys.argv:
                try_grading()
        finally:
            os.chdir(ROOT)  # Windows cannot remove the current folder
    print("The smoke test passed.")
