import pytest
from hypothesis import given

import mazekit
from mazekit import Maze, MazeError
from mazekit.search import algorithms
from mazekit.search.shortest import ALGORITHMS
from tests.helpers import assert_is_route, borderless_mazes, plain_distances

pytestmark = pytest.mark.parametrize("algorithm", ALGORITHMS)


def assert_shortest(maze, algorithm):
    route = mazekit.shortest_path(maze, algorithm=algorithm)
    expected = plain_distances(maze, maze.start).get(maze.goal)
    assert (route and route.length) == expected
    if route:
        assert_is_route(maze, route, maze.start, maze.goal)


@given(borderless_mazes(largest=16))
def test_every_algorithm_finds_the_same_length(algorithm, maze):
    assert_shortest(maze, algorithm)


@pytest.mark.parametrize("loops", [0, 0.1, 0.6])
def test_corridors_with_loops(algorithm, loops):
    for seed in range(5):
        assert_shortest(mazekit.generate(25, 31, seed=seed, loops=loops), algorithm)


def test_a_search_can_pause_anywhere(algorithm, monkeypatch):
    monkeypatch.setattr(algorithms, "WORK", 1)
    assert_shortest(mazekit.generate(11, 11, seed=1, loops=0.3), algorithm)


def test_a_route_is_a_sequence_of_cells(algorithm):
    maze = Maze.from_array([[1, 0], [1, 1]])
    route = mazekit.shortest_path(maze, (0, 0), (1, 1), algorithm=algorithm)
    assert (route.length, len(route), route[-1].col, route[:2]) == (2, 3, 1, [(0, 0), (1, 0)])
    assert route.directions == ["south", "east"]


def test_staying_put_is_a_route(algorithm):
    route = mazekit.shortest_path(Maze.from_array([[1]]), (0, 0), (0, 0), algorithm=algorithm)
    assert route
    assert (route.length, list(route)) == (0, [(0, 0)])


def test_the_nearest_of_several_goals_counts(algorithm):
    maze = mazekit.parse("##########\n#X#X  S X#\n##########")
    assert mazekit.shortest_path(maze, algorithm=algorithm)[-1] == (1, 8)
    assert mazekit.shortest_path(mazekit.parse("#######\n#X#S#X#\n#######")) is None


@pytest.mark.parametrize(
    ("ends", "cause"),
    [
        (((0, 1), (0, 0)), "start 0,1 is in a wall"),
        (((0, 0), (0, 1)), "goal 0,1 is in a wall"),
        (((0, 0), (0, 2)), "goal 0,2 is outside"),
        (((0, 0), None), "no goal"),
        ((None, (0, 0)), "no start"),
    ],
)
def test_bad_ends_are_refused(algorithm, ends, cause):
    with pytest.raises(MazeError, match=cause):
        mazekit.shortest_path(Maze.from_array([[1, 0]]), *ends, algorithm=algorithm)


def test_an_unknown_algorithm_is_refused(algorithm):
    with pytest.raises(MazeError, match=f"unknown algorithm 'guess'; choose from .*{algorithm}"):
        mazekit.shortest_path(mazekit.generate(5, 5), algorithm="guess")
