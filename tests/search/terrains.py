"""Mazes with a choice of steps and costs, and a check of any route against plain Dijkstra."""

import pytest
from hypothesis import strategies as st

from tests.helpers import assert_is_route, borderless_mazes

COSTS = (
    lambda rng: rng.randint(1, 3),  # with many ties
    lambda rng: rng.uniform(0.01, 10),
    lambda rng: 10 ** rng.uniform(-6, 6),
    lambda rng: rng.choice([1, 2, 3, 4, 1e9]),  # a large number that stands for a wall
)


@st.composite
def terrains(draw, mazes=borderless_mazes(), may_be_plain=False):  # noqa: B008
    maze, rng = draw(mazes), draw(st.randoms(use_true_random=True))
    cost = draw(st.sampled_from([None, *COSTS]))
    costs = cost and [[cost(rng) for _ in range(maze.cols)] for _ in range(maze.rows)]
    diagonal = draw(st.booleans()) or not (costs or may_be_plain)
    return maze, {"diagonal": diagonal, "costs": costs}


def assert_shortest(maze, route, start, goal, expected, **terrain):
    if expected is None:
        assert route is None
    else:
        assert route.length == pytest.approx(expected, rel=1e-11)
        assert_is_route(maze, route, start, goal, **terrain)
