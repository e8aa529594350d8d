"""Distance maps, one route and many routes, beside the fastest other libraries."""

import random
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

import numpy

import mazekit
from benchmarks.measure import compare, medians, milliseconds, report, report_memory
from benchmarks.peers import Peers
from mazekit import Cell, Maze

GRIDS = {
    "perfect": {},
    "10% loops": {"loops": 0.1},
    "open room": {"algorithm": "scatter", "walls": 0},
    "30% walls": {"algorithm": "scatter", "walls": 0.3},
}
GROWING_SIDES = (401, 1267, 4001)  # each has ten times the cells of the one before


def grid(kind: str, side: int) -> Maze:
    return mazekit.generate(side, side, seed=1, **GRIDS[kind])


def distance_map(kind: str) -> None:
    maze = grid(kind, 1001)
    peers, expected = Peers(maze), numpy.asarray(mazekit.distances(maze))
    jobs = {name: partial(mapper, maze.start) for name, mapper in peers.mappers().items()}
    for name, job in jobs.items():
        assert numpy.array_equal(peers.as_steps(job()), expected), name
    compare(f"distance map, {kind}", {"mazekit": partial(mazekit.distances, maze), **jobs}, 9, 4)


def one_route(kind: str) -> None:
    maze = grid(kind, 1001)
    jobs = {
        "mazekit": partial(mazekit.shortest_path, maze),
        "mazekit as an array": lambda: numpy.asarray(mazekit.shortest_path(maze)),
    }
    jobs |= {
        name: partial(find, maze.start, maze.goal) for name, find in Peers(maze).finders().items()
    }
    cells = {name: len(job()) for name, job in jobs.items()}
    assert len(set(cells.values())) == 1, cells
    compare(f"corner to corner, {kind}", jobs, 15, 2)


def random_ends(maze: Maze, count: int) -> list[tuple[Cell, Cell]]:
    cells = [Cell(*cell) for cell in numpy.argwhere(numpy.asarray(maze)).tolist()]
    rng = random.Random(1)
    return [tuple(rng.sample(cells, 2)) for _ in range(count)]


def many_routes(kind: str) -> None:
    maze = grid(kind, 513)
    queries, answers = random_ends(maze, 1000), {}

    def ask(name: str, find: Callable[[Cell, Cell], Any]) -> None:
        answers[name] = tuple(len(find(start, goal)) for start, goal in queries)

    def ask_for_arrays() -> None:
        router = mazekit.Router(maze)
        ask("arrays", lambda start, goal: numpy.asarray(router.path(start, goal)))

    jobs = {
        "mazekit": lambda: ask("mazekit", mazekit.Router(maze).path),
        "mazekit as arrays": ask_for_arrays,
    }
    jobs |= {name: partial(ask, name, find) for name, find in Peers(maze).finders().items()}
    compare(f"1,000 routes, {kind}", jobs, 3, 10)
    assert len(set(answers.values())) == 1


def as_grids_grow(kind: str) -> None:
    mazes = {side: grid(kind, side) for side in GROWING_SIDES}
    times = medians({side: partial(mazekit.distances, mazes[side]) for side in mazes}, 9)
    print(f"distance map, {kind}:", ", ".join(f"{s}x{s} {milliseconds(times[s])}" for s in mazes))
    for small, large in pairwise(GROWING_SIDES):
        report(f"time, from side {small} to {large}", times[large] / times[small], at_most=20)
    report_memory("distances", mazes[GROWING_SIDES[-1]], at_most=10)


def main() -> None:
    for measure in (distance_map, one_route, as_grids_grow):
        for kind in GRIDS:
            measure(kind)
    for kind in ("perfect", "10% loops"):
        many_routes(kind)
