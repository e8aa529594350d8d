"""Symbols that cost more to enter, from the file to the route and back to a file."""

import json

import pytest

import mazekit
from mazekit import MazeError
from mazekit.formats.writer import convert
from tests.helpers import run

pytestmark = pytest.mark.compiled
LAKE = "#######\n#S~~^E#\n#.....#\n#######\n"
COSTS = {"~": 3, "^": 5}


@pytest.mark.parametrize(
    ("text", "costs", "length"),
    [
        (LAKE, COSTS, 6),
        (LAKE, {**COSTS, ".": 9}, 12),
        (LAKE.replace("#", "X").replace(".", " "), {"~": 0.5, "^": 1}, 3),
        ("S~E\n~~~", {"~": 3}, 4),
        ("S,10,E\n1,1,0", {10: 10}, 11),
        ("S19\n11E", {str(n): n for n in range(1, 10)}, 3),
        ('{"start": [0, 0], "goal": [0, 2], "map": [[0, 7, 0], [1, 1, 1]]}', {7: 7}, 8),
    ],
)
def test_symbols_with_a_cost_are_floor(text, costs, length):
    assert mazekit.shortest_path(mazekit.parse(text, costs=costs)).length == length


def test_water_with_a_cost_is_no_wall():
    maze = mazekit.parse("type octile\nheight 1\nwidth 3\nmap\n.W@", costs={"W": 4})
    assert (maze.is_open((0, 1)), maze.costs[0, 1], maze.is_open((0, 2))) == (True, 4, False)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (LAKE, {"costs": {"~": 0}}, "the cost of '~' is 0"),
        (LAKE, {"costs": {(1, 2): 3}}, "is no symbol"),
        (LAKE, {"costs": [3]}, "a dictionary of symbols"),
        (LAKE, {"costs": COSTS, "legend": "wall=~"}, "has a cost, so it cannot be the wall"),
        ('cell,E,W,N,S\n"(1, 1)",0,0,0,0', {"costs": COSTS}, "no symbols to give costs to"),
    ],
)
def test_bad_costs_are_refused(text, options, cause):
    with pytest.raises(MazeError, match=cause):
        mazekit.parse(text, **options)


def test_only_json_keeps_costs_and_the_others_say_so():
    maze = mazekit.parse(LAKE, costs=COSTS)
    assert mazekit.parse(mazekit.dumps(maze, "json")) == maze
    assert convert(maze, "goal").changes == ["the costs are lost; only json keeps them"]
    with pytest.raises(MazeError, match="the costs are lost"):
        mazekit.dumps(maze, "goal")
    with pytest.raises(MazeError, match="a newer mazekit, in format 2"):
        mazekit.parse('{"mazekit": 2, "maze": ["."]}')


def test_the_option():
    converted = run("convert", "--to", "json", "--costs", "~=3 ^=5", stdin=LAKE)[1]
    assert json.loads(converted)["costs"][1] == [1, 1, 3, 3, 5, 1, 1]
    assert "Route:       costs 6\n" in run("info", stdin=converted)[1]
    assert "like ~=3" in run("info", "--costs", "~", stdin=LAKE)[2]
