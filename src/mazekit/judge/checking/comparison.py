"""A maze, its expected output and an actual one, side by side."""

from contextlib import suppress

from mazekit.grid import Cell
from mazekit.judge.checking.distances import read_tables, table_panels
from mazekit.judge.checking.drawing import Window, beside, maze_panel, table_panel, window_at
from mazekit.judge.checking.judgement import WrongError
from mazekit.judge.checking.monster import placement_panel, read_placement
from mazekit.judge.checking.output import decode
from mazekit.judge.checking.path import route_panel
from mazekit.judge.checking.route_reading import read_route
from mazekit.judge.problems import answer_of, read_maze, rows_of
from mazekit.judge.sketch import marked
from mazekit.maze import Maze, start_of
from mazekit.monster import place_monster
from mazekit.search import shortest_path

_SIDE = 24  # of a larger maze, only the part round the fault is drawn
_TABLE_SIDE = 12
_LINES, _LINE_LENGTH = 12, 48


def side_by_side(problem: str, maze_file: bytes, output: bytes) -> str:
    """Draw the maze, the expected and the actual, in printable ASCII.

    An output that cannot be read as an answer is shown as it was written.
    """
    maze = read_maze(problem, maze_file)
    compare = {"monster": _placements, "distances": _tables, "path": _routes}[problem]
    return beside(*compare(maze, output))


def beside_unseen(maze: Maze, unseen: list[Cell]) -> str:
    """Draw a shortest route beside what an explorer had seen when it ended."""
    window, panels = _expected_route(maze)
    sketch = marked(rows_of("path", maze), unseen, "?")
    return beside(*panels, maze_panel("actual: ? was never seen", sketch, window))


def _placements(maze: Maze, output: bytes) -> list[list[str]]:
    best = place_monster(maze)
    window = window_at(maze, best.cell if best else start_of(maze), _SIDE, _SIDE)
    expected = placement_panel("expected", maze, best, window) if best else ["expected: nothing"]
    actual = _as_written(output)
    with suppress(WrongError):
        claim = read_placement(decode(output))
        actual = placement_panel("actual", maze, claim, window_at(maze, claim.cell, _SIDE, _SIDE))
    return [maze_panel("maze", rows_of("monster", maze), window), expected, actual]


def _tables(maze: Maze, output: bytes) -> list[list[str]]:
    answer = answer_of("distances", maze)
    try:
        tables = read_tables(maze, answer, decode(output))
    except WrongError:
        window, words = window_at(maze, (0, 0), _TABLE_SIDE, _TABLE_SIDE), answer.decode().split()
        expected = table_panel("expected", lambda x: words[x.row * maze.cols + x.col] + " ", window)
        actual = _as_written(output)
    else:
        centre = tables.first_wrong() if tables.wrong else start_of(maze)
        window = window_at(maze, centre, _TABLE_SIDE, _TABLE_SIDE)
        expected, actual = table_panels(tables, window)
    return [maze_panel("maze", rows_of("distances", maze), window), expected, actual]


def _routes(maze: Maze, output: bytes) -> list[list[str]]:
    window, panels = _expected_route(maze)
    actual = _as_written(output)
    with suppress(WrongError):
        actual = route_panel("actual", maze, read_route(maze, decode(output)).cells, window)
    return [*panels, actual] if output else panels  # a program in a race prints no route


def _expected_route(maze: Maze) -> tuple[Window, list[list[str]]]:
    window = window_at(maze, start_of(maze), _SIDE, _SIDE)
    expected = route_panel("expected", maze, shortest_path(maze), window)
    return window, [maze_panel("maze", rows_of("path", maze), window), expected]


def _as_written(output: bytes) -> list[str]:
    lines = output[: 2**16].splitlines()
    shown = [ascii(line[: _LINE_LENGTH + 1])[2:-1] for line in lines[:_LINES]]
    cut = [line if len(line) <= _LINE_LENGTH else line[:_LINE_LENGTH] + "..." for line in shown]
    return ["actual", *cut, *["..."] * (len(lines) > _LINES)] if lines else ["actual: nothing"]
