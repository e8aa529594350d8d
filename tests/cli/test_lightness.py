"""What keeps the commands quick, checked by counting and not by the clock."""

import subprocess
import sys

import pytest

import mazekit
from tests.helpers import EXAMPLES, count_lines_run

pytestmark = pytest.mark.compiled


@pytest.mark.parametrize("command", ["distances", "solve", "monster"])
def test_a_command_loads_no_heavy_library(command):
    words = [sys.executable, "-X", "importtime", "-m", "mazekit", command, EXAMPLES / "goal.txt"]
    imports = subprocess.run(words, capture_output=True, text=True, check=True).stderr
    loaded = {line.split("|")[-1].strip() for line in imports.splitlines()}
    assert "click" in loaded
    assert not loaded & {"numpy", "rich", "PIL", "Cython"}


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_distances_has_no_python_loop_over_cells(options, tmp_path, capfd):
    from mazekit.cli.commands.distances import command

    file = tmp_path / "large.txt"
    file.write_text(mazekit.dumps(mazekit.generate(2001, 2001, seed=1, format="bricks"), "bricks"))
    lines = count_lines_run(lambda: command([str(file), *options], standalone_mode=False))
    assert len(capfd.readouterr().out) > 5 * 2001**2
    assert lines < 100 * 2001
