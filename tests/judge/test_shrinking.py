import pytest

from mazekit.judge.cases import make_suite
from mazekit.judge.checking.comparison import side_by_side
from mazekit.judge.problems import PROBLEMS
from mazekit.judge.shrink import MAX_CALLS, shrink
from tests.judge.plain import Plain
from tests.judge.test_suites import assert_is_legal

pytestmark = pytest.mark.compiled
each_problem = pytest.mark.parametrize("problem", PROBLEMS)


def size_of(maze_file):
    maze = Plain(maze_file)
    return maze.rows, maze.cols


@pytest.mark.parametrize(("problem", "area"), [("monster", 25), ("distances", 9), ("path", 12)])
def test_a_program_that_is_always_wrong_gets_the_smallest_maze(problem, area):
    rows, cols = size_of(shrink(problem, make_suite(problem)[-1].input, lambda _: True))
    assert rows * cols == area


@each_problem
def test_the_program_is_given_only_legal_mazes_and_none_twice(problem):
    for case in make_suite(problem, max_size=12)[::4]:
        asked = [case.input]

        def is_wrong(maze_file, asked=asked):
            assert_is_legal(problem, maze_file)
            asked.append(maze_file)
            return len(asked) % 5 == 0

        small = shrink(problem, case.input, is_wrong)
        assert small == [case.input, *asked[4::5]][-1]
        assert len(set(asked)) == len(asked) <= MAX_CALLS + 1


@each_problem
@pytest.mark.parametrize("calls", [0, 7])
def test_the_calls_are_limited(problem, calls):
    maze_file, asked = make_suite(problem, max_size=20)[-1].input, []
    assert shrink(problem, maze_file, asked.append, calls) == maze_file
    assert len(asked) == calls


def test_a_mistake_that_needs_size_keeps_just_that_size():
    wide = make_suite("distances", max_size=60)[-1].input
    assert size_of(shrink("distances", wide, lambda file: size_of(file)[1] > 32)) == (3, 33)


def test_expected_and_actual_are_drawn_side_by_side():
    drawing = side_by_side("monster", b"######\n#p2.3#\n######", b"1 4\n7\n")
    assert drawing.splitlines()[::3] == [
        "maze        expected: 1,3 collects 2    actual: 1,4 collects 7",
        "1 #p2.3#    1 #p2M3#                    1 #p2.M#",
    ]


def test_an_output_that_is_no_answer_is_shown_as_written():
    assert r"oops\x1b" in side_by_side("distances", b"b b\nbsb\nbbb", b"oops\x1b")
    assert "actual: nothing" in side_by_side("distances", b"b b\nbsb\nbbb", b"")
    assert "actual" not in side_by_side("path", b"####\n#SX#\n####", b"")
