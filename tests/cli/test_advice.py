"""A message names an argument only as its reader can give it."""

import csv
import pickle
import re
import shlex

import pytest

import mazekit
from mazekit import MazeError
from tests.helpers import run

pytestmark = pytest.mark.compiled
NO_START, NO_GOAL = "#####\n#  X#\n#####", "#####\n#p.3#\n#####"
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


def offered(message):
    """List the options under a refusal, as a shell would split them."""
    return [shlex.split(line, comments=True) for line in message.splitlines()[1:]]


@pytest.mark.parametrize(
    ("words", "text", "first"),
    [
        ("info", "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 1\n1 1 1 1 0 0", "--format numbers"),
        ("distances --start 0,1", "010\n000", "--format numbers-swapped"),
        ("solve", '""#""$\n\'#""""', "--legend"),
        ("solve", b"S\xe9\xe9\xe8\n\xe8\xe8\xe9E", "--legend"),
    ],
)
def test_each_reading_is_ready_to_paste(words, text, first):
    status, output, message = run(*words.split(), stdin=text)
    assert (status, output) == (2, "")
    assert " ".join(offered(message)[0]).startswith(first)
    for options in offered(message):
        assert run(*words.split(), *options, stdin=text)[0] in (0, 1)


def test_python_is_offered_the_same_readings():
    with pytest.raises(MazeError) as caught:
        mazekit.parse("010\n000", start=(0, 1))
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert [options for _, options in error.readings] == [{"format": "numbers-swapped"}]
        assert error.__notes__ == ["Pass format='numbers-swapped' for: 0 is wall: 2x3, 1 open cell"]


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["mazes", "reading"])
def test_the_outside_text_files_with_a_length(data, folder):
    index = (data / "failing" / folder / "index.tsv").read_text().splitlines()
    for name, options, answer, *_ in csv.reader(index, delimiter="\t"):
        if (length := re.match(r"length (\d+)", answer)) and name[-3:] not in ("png", "pgm", "tmx"):
            words = ["solve", data / "failing" / folder / name, *options.split()]
            status, output, message = run(*words)
            may_refuse = status == 2 and re.search("refusal|likewise", answer)
            outputs = [run(*words, *it)[1] for it in offered(message)] if may_refuse else [output]
            assert any(it.startswith(f"Length: {length[1]}\n") for it in outputs), name
