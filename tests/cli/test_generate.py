import itertools

import pytest
from click.testing import CliRunner

import mazekit
from mazekit.cli.commands.generate import command
from mazekit.formats.reader import read
from mazekit.generators import ALGORITHMS, FORMATS
from tests.helpers import plain_distances, run

pytestmark = pytest.mark.compiled


def printed(*words):
    done = CliRunner().invoke(command, list(map(str, words)), catch_exceptions=False)
    assert done.exit_code == 0
    return done.stdout_bytes, done.stderr


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_small_maze_keeps_its_formats_rules(algorithm, format):
    for seed, size in enumerate(itertools.product([3, 4, 5, 6, 7, 12], repeat=2)):
        if (size, format) == ((3, 3), "goal"):
            continue
        text, notes = printed(*size, "--to", format, "--algorithm", algorithm, "--seed", seed)
        reading = read(text, None, None, None)
        maze = reading.maze
        assert (reading.format, reading.broken_rules(), notes) == (format, [], "")
        assert maze == mazekit.generate(*size, algorithm=algorithm, seed=seed, format=format)
        assert format == "treasure" or maze.goal in plain_distances(maze, maze.start)


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("--loops 0.3", {"loops": 0.3}),
        ("--algorithm caves --walls 0.3", {"algorithm": "caves", "walls": 0.3}),
        ("--treasure 0.5", {"format": "treasure", "treasure": 0.5}),
        ("--monsters 0", {"format": "treasure", "monsters": 0}),
        ("--to png", {}),
    ],
)
def test_options_reach_the_library(words, options):
    content, _ = printed(15, 21, "--seed", 3, *words.split())
    assert mazekit.parse(content) == mazekit.generate(15, 21, seed=3, **options)


@pytest.mark.parametrize(("name", "opening"), [("maze.txt", b"#####"), ("maze.PNG", b"\x89PNG")])
def test_a_file_is_written(tmp_path, name, opening):
    assert run("generate", 9, 9, "--seed", 1, "-o", tmp_path / name) == (0, "", "")
    assert (tmp_path / name).read_bytes().startswith(opening)
    assert mazekit.load(tmp_path / name) == mazekit.generate(9, 9, seed=1)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("2 9", "at least 3x3"),
        ("100000 100000", "too large"),
        ("9 9 --loops 10", "loops is a share from 0 to 1"),
        ("9 9 --algorithm caves --loops 0.1", "loops does not apply to the caves"),
        ("9 9 --to numbers --monsters 0.1", "numbers holds no treasure or monsters"),
    ],
)
def test_a_bad_request_leaves_the_file_alone(tmp_path, words, cause):
    file = tmp_path / "maze.txt"
    file.write_text("mine")
    status, output, message = run("generate", *words.split(), "-o", file)
    assert (status, output, file.read_text()) == (2, "", "mine")
    assert cause in message


@pytest.mark.parametrize("words", ["-o maze.svg", "--to goal -o maze.png"])
def test_text_is_not_written_under_a_pictures_name(tmp_path, words):
    status, _, message = run("generate", 9, 9, *words.split(), cwd=tmp_path)
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert "mazekit show draws pictures" in message
