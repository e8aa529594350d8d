"""Suites are legal, seeded and ordered, and are written and read without loss."""

import hashlib
import json

import pytest

from mazekit import MazeError, parse
from mazekit import files as file_writing
from mazekit.formats.reader import read
from mazekit.judge.problems import PROBLEMS, load_problem
from mazekit.judge.suite import Case
from mazekit.judge.suite_folder import MANIFEST, read_suite, write_suite
from tests.judge.by_name import check, make_suite
from tests.judge.plain import Plain, around

pytestmark = pytest.mark.compiled
each_problem = pytest.mark.parametrize("problem", PROBLEMS)
CORRIDOR = b"3 7\n#######\n#p2.7.#\n#######\n"


def contents(root):
    return {file.name: file.read_bytes() for file in root.iterdir() if file.is_file()}


def assert_is_legal(problem, maze_file):
    reading, maze = read(maze_file, None, None, None), Plain(maze_file)
    assert (reading.format, reading.broken_rules()) == (load_problem(problem).format, [])
    gaps = [x for x in maze.floor if x[0] in (0, maze.rows - 1) or x[1] in (0, maze.cols - 1)]
    assert gaps == ([maze.goal] if problem == "distances" else [])
    if problem == "monster":
        assert maze_file.startswith(b"%d %d\n" % (maze.rows, maze.cols))
        assert min(maze.rows, maze.cols) >= 5
        assert maze.legal
        assert not set(maze.cells("m")).intersection(around(maze.start))


@each_problem
@pytest.mark.parametrize("limit", [5, 6, 7, 10, 20, 33, 200])
def test_cases_are_legal_and_small_ones_come_first(problem, limit):
    suite = make_suite(problem, seed=limit, max_size=limit)
    mazes = [Plain(case.input) for case in suite]
    for case in suite:
        assert_is_legal(problem, case.input)
        assert case.maze == parse(case.input)
    assert max(max(maze.rows, maze.cols) for maze in mazes) == limit
    areas, names = [maze.rows * maze.cols for maze in mazes], [case.name for case in suite]
    assert (areas, names) == (sorted(areas), sorted(set(names)))


@each_problem
def test_the_answers_are_those_of_a_plain_solution(problem):
    for case in make_suite(problem, max_size=14):
        maze, words = Plain(case.input), case.answer.split()
        if problem == "monster":
            assert list(map(int, words)) == [*maze.best[0], maze.least]
        elif problem == "distances":
            assert list(map(int, words)) == maze.table()
        elif maze.goal in maze.steps:
            assert len(words) == 2 * (maze.steps[maze.goal] + 1)
        else:
            assert words == [b"none"]
        assert check(problem, case.input, case.answer + b"\n").accepted


@each_problem
def test_no_kind_of_case_is_lost_at_a_side_of_eleven(problem):
    names = {case.name[3:] for case in make_suite(problem, max_size=11)}
    assert names == load_problem(problem).recipes()[0].keys()


@pytest.mark.parametrize(
    ("problem", "digest"),
    [("monster", "0b49d260c71a"), ("distances", "ad618b149745"), ("path", "a90b18ce708f")],
)
def test_a_seed_keeps_its_suite(problem, digest):
    """Marks depend on the suite, so it must never change by accident, as with the generator."""
    whole = repr([(case.name, case.input, case.answer) for case in make_suite(problem, hard=True)])
    assert hashlib.sha256(whole.encode()).hexdigest()[:12] == digest


@each_problem
def test_seeds_vary_the_mazes(problem):
    seeds = (0, 1, -1, 2**64 + 1)
    assert len({tuple(make_suite(problem, seed=seed, max_size=12)) for seed in seeds}) == 4


@each_problem
def test_hard_cases_are_added_at_the_end(problem):
    usual, hard = make_suite(problem), make_suite(problem, hard=True)
    assert hard[: len(usual)] == usual
    assert {case.name[3:8] for case in hard[len(usual) :]} == {"hard-"}
    for case in hard[len(usual) :]:
        assert_is_legal(problem, case.input)


def test_sizes_beyond_the_range():
    assert make_suite("path", max_size=10**9) == make_suite("path")
    with pytest.raises(MazeError, match="at least 5, not 4"):
        make_suite("path", max_size=4)


@each_problem
def test_a_suite_is_read_as_it_was_written(problem, tmp_path):
    suite = make_suite(problem, max_size=6)
    write_suite(suite, tmp_path / "new" / "cases")
    assert read_suite(load_problem(problem), tmp_path / "new" / "cases") == suite


@pytest.fixture
def suite(tmp_path):
    """A small suite, already written to `tmp_path`."""
    cases = make_suite("monster", max_size=5)
    write_suite(cases, tmp_path)
    return cases


@pytest.mark.usefixtures("suite")
def test_a_new_suite_replaces_the_old_and_nothing_else(tmp_path):
    own = {"notes.txt": b"keep", "mine.in": CORRIDOR, "01-mine.in": CORRIDOR}
    for name, content in own.items():
        (tmp_path / name).write_bytes(content)
    write_suite([Case("01-ties", None, b"maze", b"answer")], tmp_path)
    left = contents(tmp_path)
    assert json.loads(left.pop(MANIFEST))["version"] == 1
    assert left == own | {"01-ties.in": b"maze", "01-ties.ans": b"answer"}


@pytest.mark.parametrize("name", ["01-smallest.in", "01-smallest.ans", "77-ties.in", "own.ans"])
def test_a_users_file_is_never_replaced(name, suite, tmp_path):
    (tmp_path / name).write_bytes(b"an evening's work")
    before = contents(tmp_path)
    with pytest.raises(MazeError, match=f"{name}.*in the way"):
        write_suite([*suite[1:], Case("own", None, b"maze", b"answer")], tmp_path)
    assert contents(tmp_path) == before


def test_nothing_is_written_through_a_link(tmp_path):
    (tmp_path / "01-smallest.in").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(MazeError, match="in the way"):
        write_suite(make_suite("path", max_size=5), tmp_path)
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("manifest", [b'{"version": 2, "files": []}', b"", b"[1]", b"\xff", b"{}"])
def test_a_manifest_that_cannot_be_read_stops_the_writing(manifest, suite, tmp_path):
    (tmp_path / MANIFEST).write_bytes(manifest)
    before = contents(tmp_path)
    with pytest.raises(MazeError, match="damaged, or from a newer mazekit"):
        write_suite(suite[:1], tmp_path)
    assert contents(tmp_path) == before


def test_a_suite_whose_manifest_was_lost_can_be_written_again(suite, tmp_path):
    (tmp_path / MANIFEST).unlink()
    write_suite(suite, tmp_path)
    assert read_suite(load_problem("monster"), tmp_path) == suite


def test_writing_again_mends_an_interrupted_write(suite, tmp_path, monkeypatch):
    replace_file = file_writing.replace_file

    def fill_the_disk(path, content):
        if path.name.startswith("03"):
            raise OSError("no space")
        replace_file(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(file_writing, "replace_file", fill_the_disk)
        with pytest.raises(OSError, match="no space"):
            write_suite(make_suite("monster", seed=2, max_size=5), tmp_path)
    write_suite(suite, tmp_path)
    assert read_suite(load_problem("monster"), tmp_path) == suite


def test_an_instructors_own_cases_are_read_however_they_were_saved(tmp_path):
    (tmp_path / "10.in").write_bytes(CORRIDOR.decode().replace("\n", "\r\n").encode("utf-16"))
    (tmp_path / "9.IN").write_bytes(CORRIDOR)
    (tmp_path / "9.ans").write_bytes(b"1 3 2\r\n")
    (tmp_path / "._9.in").write_bytes(b"\0\5\26\7")
    expected = [Case(name, parse(CORRIDOR), CORRIDOR, b"1 3\n2\n") for name in ("9", "10")]
    assert read_suite(load_problem("monster"), tmp_path) == expected


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"notes.txt": b""}, "no file is named NAME.in"),
        ({"a.in": b""}, r"a\.in.*empty"),
        ({"a.in": CORRIDOR.replace(b"7.", b"7?")}, r"a\.in.*3"),
        ({"a.in": b"####\n#SX#\n####\n"}, "in the goal format, and monster takes treasure"),
        ({"a.in": b"####\n#p1#\n####\n"}, r"a\.in.*no cell is legal"),
        ({"a.in": CORRIDOR, "b.ans": b""}, r"there is no b\.in"),
        ({"a.in": CORRIDOR, "a.ans": b"1 5\n9\n"}, r"a\.ans.*this answer is wrong: a better cell"),
    ],
)
def test_a_faulty_folder_is_refused(files, message, tmp_path):
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    with pytest.raises(MazeError, match=message):
        read_suite(load_problem("monster"), tmp_path)
