import json

import pytest
from hypothesis import given

import mazekit
from mazekit import Maze, MazeError
from mazekit.formats import table
from mazekit.formats.registry import FORMATS, Format
from mazekit.formats.writer import convert
from tests.formats.test_as_saved import CLEAN
from tests.helpers import borderless_mazes


@pytest.mark.parametrize("format", CLEAN)
def test_a_clean_file_is_written_back_to_the_byte(format):
    assert mazekit.dumps(mazekit.parse(CLEAN[format]), format) == CLEAN[format]


@pytest.mark.parametrize(
    ("maze", "format", "cause"),
    [
        (mazekit.parse(CLEAN["treasure"]), "goal", "treasure is lost.*monsters? .* lost"),
        (mazekit.parse(CLEAN["goal"]), "treasure", "the goal .* is lost"),
        (mazekit.parse(CLEAN["goal"]), "bricks", "a new exit"),
        (mazekit.parse(CLEAN["goal"], goal=(1, 1)), "goal", "since the start is on it"),
        (mazekit.parse(CLEAN["treasure"], start=(2, 2)), "treasure", "treasure under the start"),
        (Maze.from_array([[1, 1]], (0, 0), (0, 1)), "goal", "a wall is added"),
        (Maze.from_array([[0]]), "goal", "no start"),
        (
            mazekit.parse(CLEAN["goal"]),
            "numbers",
            "numbers format cannot hold .* start 1,1 is lost",
        ),
        (mazekit.parse("..E"), "movingai", "the goal 0,2 is lost"),
        (mazekit.parse(CLEAN["treasure"]), "movingai", "the treasure is lost"),
        (mazekit.parse(CLEAN["goal"]), "png", "choose from bricks, .* mms$"),
    ],
)
def test_nothing_is_dropped_in_silence(maze, format, cause):
    with pytest.raises(MazeError, match=cause):
        mazekit.dumps(maze, format)


def assert_tables_are_plain(maze):
    field = mazekit.distances(maze)
    expected = ""
    for row, values in enumerate(field.tolist()):
        for col, steps in enumerate(values):
            missing = maze.rows * maze.cols + 1 if maze.is_open((row, col)) else -1
            expected += f"{missing if steps is None else steps:4d} "
        expected += "\n"
    assert b"".join(table.distance_table(maze, field)).decode() == expected
    assert b"".join(table.json_rows(maze, field)).decode() == json.dumps(field.tolist())


@given(borderless_mazes())
def test_tables_agree_with_plain_formatting(maze):
    assert_tables_are_plain(maze)


def test_wide_numbers_and_several_chunks(monkeypatch):
    monkeypatch.setattr(table, "_CELLS_AT_ONCE", 100)
    assert_tables_are_plain(Maze.from_array([[1] * 10_050 + [0, 1]] * 3, (0, 0)))


@pytest.mark.parametrize("format", ["numbers", "movingai"])
@given(borderless_mazes())
def test_dumps_writes_walls_as_convert_does(format, maze):
    conversion = convert(maze, format)
    text = mazekit.dumps(conversion.maze, format)
    assert text.encode() == conversion.content
    assert mazekit.parse(text, format) == conversion.maze


def test_a_new_grid_format_is_one_row(monkeypatch):
    row = Format("strip", symbols={"wall": "!", "floor": "_", "start": "@"})
    monkeypatch.setitem(FORMATS, "strip", row)
    assert mazekit.parse("_!@", "strip") == Maze.from_array([[1, 0, 1]], (0, 2))
