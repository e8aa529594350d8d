"""Cases are found and paired however a course names them."""

import pytest

from mazekit import MazeError
from mazekit.judge.pairs import find_pairs
from mazekit.judge.problems import load_problem
from mazekit.judge.suite_folder import case_files, read_suite
from tests.execution.test_sandbox import write

MAZE, TABLE = "b b\nbsb\nbbb\n", "-1 1 -1\n-1 0 -1\n-1 -1 -1\n"


@pytest.mark.parametrize(
    ("maze", "answer", "others"),
    [
        ("inputs/maze1", "expected/expected1", ["maze.c", "output1", "inputs/README.md"]),
        ("maze1", "expected1", ["LICENSE", "maze.h"]),
        ("input01.txt", "output_1.txt", ["notes.txt"]),
        ("in/spiral.txt", "out/spiral.txt", []),
        ("tests/a.in", "tests/a.out", []),
        ("test1.txt", "test1_expected.txt", []),
        ("TestInputs/Maze1.txt", "ExpectedOutputs/Maze1.txt", []),
        ("a.in", "a.ans", ["maze1", "expected1"]),
    ],
)
def test_a_maze_is_paired_with_its_answer(tmp_path, maze, answer, others):
    write(tmp_path, dict.fromkeys([maze, answer, *others], ""))
    assert find_pairs(tmp_path) == [(tmp_path / maze, tmp_path / answer)]
    assert {tmp_path / maze, tmp_path / answer} <= set(case_files(tmp_path))


def test_an_empty_maze_is_skipped_with_a_note(tmp_path):
    files = {"inputs/maze10": MAZE, "inputs/maze2": MAZE, "expected/expected2": TABLE}
    write(tmp_path, {**files, "inputs/maze3": "", "expected/expected3": ""})
    notes = []
    cases = read_suite(load_problem("distances"), tmp_path, notes.append)
    assert [case.name for case in cases] == ["maze2", "maze10"]
    assert notes == [f"mazekit: {tmp_path}/inputs/maze3 is empty, so it is skipped."]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"maze1": MAZE, "expected1": "0"}, "expected1: this answer is wrong"),
        ({"maze1": MAZE, "expected2": TABLE}, "expected2: there is no maze for this answer"),
        ({"maze1": "", "maze2": "\n"}, "every maze is empty"),
    ],
)
def test_a_faulty_pair_is_refused(tmp_path, files, cause):
    write(tmp_path, files)
    with pytest.raises(MazeError, match=cause):
        read_suite(load_problem("distances"), tmp_path)
