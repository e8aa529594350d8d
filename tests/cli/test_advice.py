"""A message names an argument only as its reader can give it."""

import pickle

import pytest

import mazekit
from mazekit import MazeError
from tests.helpers import run

pytestmark = pytest.mark.compiled
NO_START, NO_GOAL = "#####\n#  X#\n#####", "#####\n#p.3#\n#####"
NUMBERS_OR_MMS = "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 1\n1 1 1 1 0 0"
BESIDE_A_MONSTER = "########\n#pm..3.#\n########"


@pytest.mark.parametrize(
    ("words", "text", "ending"),
    [
        ("solve", NO_START, "no start; mark one 'S', or give --start R,C"),
        ("solve", "#####\n#SSX#\n#####", "line 2, column 2; give --start R,C"),
        ("solve", NO_GOAL, "no goal; give --goal R,C"),
        ("explore", NO_GOAL, "an explorer needs one; give --goal R,C"),
        ("show --overlay route", NO_GOAL, "no goal; give --goal R,C"),
        ("show --overlay monster", "010\n000", "no start; give --start R,C"),
        ("info", NUMBERS_OR_MMS, "; give --format numbers or --format mms"),
        ("distances --start 0,1", "010\n000", "0 for wall; give --format numbers-swapped"),
    ],
)
def test_a_command_names_its_option(words, text, ending):
    status, output, message = run(*words.split(), stdin=text)
    assert (status, output) == (2, "")
    assert message.endswith(f"{ending}\n")


def test_an_option_that_the_command_lacks_is_not_named(tmp_path):
    (file := tmp_path / "maze.txt").write_text(NO_START)
    assert run(file, program="hw19")[2].endswith("no start; mark one 'S'\n")
    assert run("check", "path", file, file)[2].endswith("no start; mark one 'S'\n")


def test_python_is_told_of_the_keyword():
    with pytest.raises(MazeError) as caught:
        mazekit.parse(NO_START)
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert str(error) == "line 1, column 1: the maze has no start; mark one 'S'"
        assert error.__notes__ == ["Pass start=(R, C) when you load or make the maze."]


def test_a_given_start_sets_aside_the_faults_of_the_one_it_replaces():
    assert run("monster", "--start", "1,6", stdin=BESIDE_A_MONSTER) == (0, "1 1\n3\n", "")
    assert mazekit.parse("#####\n#SSX#\n#####", start=(1, 2)).start == (1, 2)


def test_a_given_start_must_itself_be_safe():
    status, _, message = run("monster", "--start", "1,3", stdin=BESIDE_A_MONSTER)
    assert status == 2
    assert message.endswith("the monster at 1,2 is next to the start 1,3\n")
