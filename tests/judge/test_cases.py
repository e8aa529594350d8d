import pytest

from mazekit.judge.cases import make_suite, read_suite, write_suite
from mazekit.judge.checking import check
from mazekit.judge.problems import PROBLEMS
from mazekit.judge.shrinking import shrink, side_by_side


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_suite_is_written_read_judged_and_shrunk(problem, tmp_path):
    suite = make_suite(problem, max_size=20)
    write_suite(suite, tmp_path)
    assert read_suite(problem, tmp_path) == suite
    for case in suite:
        assert check(problem, case.input, case.answer + b"\n").accepted
        assert not check(problem, case.input, b"1 1 1").accepted
    small = shrink(problem, suite[-1].input, lambda _: True)
    assert len(small) < 40
    assert "expected" in side_by_side(problem, small, b"1 1 1")
