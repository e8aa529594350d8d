import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mazekit
from mazekit import Diagonal, Maze, MazeError, chokepoints
from mazekit._kernels.search.components import Components
from tests.helpers import borderless_mazes, corridor, open_cells
from tests.search.terrains import EACH_RULE, dijkstra_from_values


@EACH_RULE
@settings(max_examples=60)
@given(borderless_mazes(largest=7), st.randoms(use_true_random=True))
def test_they_are_the_cells_where_a_wall_seals_the_way(diagonal, maze, rng):
    goals = {maze.goal, *rng.choices(open_cells(maze), k=rng.choice([0, 0, 2]))}

    def reached(maze):
        return dijkstra_from_values(maze, {maze.start: 0}, diagonal=diagonal)

    steps, found = reached(maze), chokepoints(maze, goal=goals, diagonal=diagonal)
    if goals.isdisjoint(steps):
        assert found is None
    else:
        others = [cell for cell in steps if cell not in {maze.start, *goals}]  # nearest first
        assert found == [c for c in others if goals.isdisjoint(reached(maze.replace(walls=c)))]


def test_cutting_a_corner_avoids_a_cell():
    maze = Maze.from_array([[1, 1], [0, 1]], (0, 0), (1, 1))
    assert chokepoints(maze) == chokepoints(maze, diagonal=True) == [(0, 1)]
    assert chokepoints(maze, diagonal=Diagonal(cut_corners=True)) == []


def test_a_long_corridor_is_all_choke_points():
    maze = mazekit.parse(corridor(101, "#", " ", "S", "X"))
    assert chokepoints(maze) == mazekit.shortest_path(maze)[1:-1]


def test_they_survive_pickling():
    cells = chokepoints(Maze.from_array([[1, 1, 1]]), (0, 0), (0, 2), diagonal=True)
    twin = pickle.loads(pickle.dumps(cells))
    assert (twin, vars(twin)) == ([(0, 1)], vars(cells))


def test_both_ends_are_needed():
    with pytest.raises(MazeError, match="no goal"):
        chokepoints(Maze.from_array([[1]], (0, 0)))
    with pytest.raises(MazeError, match="no start"):
        chokepoints(Maze.from_array([[1]], None, (0, 0)))


@given(borderless_mazes(largest=7))
def test_components_that_cut_corners_agree_with_a_plain_search(maze):
    grid, rule = maze._grid, Diagonal(cut_corners=True)
    labels = Components(grid.tiles, grid.stride, True).labels
    label = labels[grid.index_of(maze.start)]
    joined = {cell for cell in open_cells(maze) if labels[grid.index_of(cell)] == label}
    assert joined == set(dijkstra_from_values(maze, {maze.start: 0}, diagonal=rule))
