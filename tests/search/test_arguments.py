"""Cells and numbers in the forms that NumPy and a game's own collections give them."""

import numpy
import pytest

import mazekit
from mazekit import Maze, MazeError

MAZE = Maze.from_array([[1, 1, 1], [0, 1, 1]], (0, 0), (0, 2))


@pytest.mark.parametrize(
    "value", [numpy.float16("inf"), numpy.float16("-inf"), numpy.int64(-(2**63))], ids=repr
)
def test_a_starting_value_out_of_range_is_refused_whatever_its_type(value):
    with pytest.raises(MazeError, match="the starting value at 0,0"):
        mazekit.flow_field(MAZE, {(0, 0): value})


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("value", [numpy.float16(-128), numpy.int8(-128)], ids=repr)
def test_a_starting_value_may_have_a_narrow_type(value):
    assert mazekit.flow_field(MAZE, {(0, 0): value})[0, 1] == -127


def test_a_cell_may_be_a_pair_of_arrays_with_no_axes():
    cell = [numpy.array(0), numpy.array(1)]
    assert list(mazekit.shortest_path(MAZE, goal=cell)) == [(0, 0), (0, 1)]
    assert mazekit.distances(MAZE, cell) == mazekit.distances(MAZE, (0, 1))
    assert mazekit.flow_field(MAZE).next(cell) == (0, 2)


@pytest.mark.parametrize("hold", [iter, dict.fromkeys, lambda x: dict(enumerate(x)).values()])
def test_any_iterable_of_cells_steps_together(hold):
    flow = mazekit.flow_field(MAZE)
    assert flow.next(hold([(0, 0), (0, 2)])) == [(0, 1), (0, 2)]
    assert flow.next(hold([])) == []


@pytest.mark.parametrize("hidden", [numpy.nan, -1, None])
def test_a_masked_cost_on_a_wall_may_hide_anything(hidden):
    costs = numpy.ma.array([[1, 2, 3], [hidden, 1, 1]], mask=~numpy.asarray(MAZE))
    assert mazekit.shortest_path(MAZE, costs=costs).length == 5


def test_a_dictionarys_keys_are_not_taken_for_a_row_of_costs():
    with pytest.raises(MazeError, match="costs must be rows of numbers"):
        mazekit.distances(MAZE, costs=[[1, 1, 1], {0: 9, 1: 9, 2: 9}])
