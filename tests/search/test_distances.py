import gc

import numpy
import pytest
from hypothesis import given

import mazekit
from mazekit import Maze, MazeError
from tests.helpers import borderless_mazes, plain_distances

MAZE = Maze.from_array([[1, 1, 0, 1], [0, 1, 0, 0]], start=(0, 0))


def as_rows(maze, steps):
    return [[steps.get((row, col)) for col in range(maze.cols)] for row in range(maze.rows)]


@given(borderless_mazes())
def test_agrees_with_plain_search(maze):
    assert mazekit.distances(maze).tolist() == as_rows(maze, plain_distances(maze, maze.start))


@given(borderless_mazes())
def test_several_starts_measure_from_the_nearest(maze):
    starts = [maze.start, maze.goal, maze.start]
    assert mazekit.distances(maze, starts).tolist() == as_rows(maze, plain_distances(maze, *starts))


@pytest.mark.compiled
def test_a_large_maze_agrees_with_plain_search():
    maze = mazekit.generate(600, 901, algorithm="scatter", walls=0.35, seed=1)
    assert mazekit.distances(maze).tolist() == as_rows(maze, plain_distances(maze, maze.start))


def test_walls_and_sealed_floor_are_none():
    field = mazekit.distances(MAZE)
    assert [field[1, 1], field[0, 2], field[0, 3]] == [2, None, None]


def test_numpy_shares_the_memory_and_keeps_it_alive():
    field = mazekit.distances(MAZE)
    array = numpy.asarray(field)
    assert numpy.shares_memory(array, numpy.asarray(field))
    assert array.dtype == numpy.int32
    assert array.flags.c_contiguous
    del field
    gc.collect()
    assert array.tolist() == [[0, 1, -1, -1], [-1, 2, -1, -1]]


@pytest.mark.parametrize("start", [(1, 1), [1, 1], numpy.array([1, 1]), numpy.array([[1, 1]])])
def test_any_pair_is_a_start(start):
    assert mazekit.distances(MAZE, start)[0, 0] == 2


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ((0, 2), "start 0,2 is in a wall"),
        ((-1, 0), "outside"),
        ((0, 4), "outside"),
        ((2**70, 0), "outside"),
        ([(0, 0), (1, 0)], "start 1,0 is in a wall"),
        ([(0, 0), None], "pair of whole numbers"),
        ([], "empty"),
        ((0.0, 1.0), "pair of whole numbers"),
        ((0, 0, 0), "pair of whole numbers"),
        ("0,0", "not '0,0'"),
        (numpy.array(1), "pair of whole numbers"),
        (3, "pair of whole numbers"),
    ],
)
def test_a_bad_start_is_refused(start, cause):
    with pytest.raises(MazeError, match=cause):
        mazekit.distances(MAZE, start)


def test_a_start_and_a_maze_are_needed():
    with pytest.raises(MazeError, match="no start"):
        mazekit.distances(Maze.from_array([[1]]))
    with pytest.raises(MazeError, match="expected a Maze, not list"):
        mazekit.distances([[1]], (0, 0))


@pytest.mark.parametrize("cell", [(-1, 0), (0, 4), (2, 0)])
def test_a_field_does_not_wrap_round(cell):
    with pytest.raises(IndexError, match="outside"):
        mazekit.distances(MAZE)[cell]
