"""Making mazes: beside labmaze, and as they grow."""

from functools import partial
from itertools import count, pairwise

import labmaze

import mazekit
from benchmarks.measure import medians, milliseconds, report
from mazekit.generators import ALGORITHMS

SIDES = (317, 1001, 3165)  # each has ten times the cells of the one before


def against_labmaze() -> None:
    # With no rooms, extra doors or pruning, labmaze too makes a perfect maze by backtracking.
    plain = {"max_rooms": 0, "extra_connection_probability": 0, "simplify": False}
    jobs = {
        "backtracker": partial(mazekit.generate, 1001, 1001, seed=1),
        "labmaze": partial(labmaze.RandomMaze, 1001, 1001, random_seed=1, **plain),
    }
    times = medians(jobs, 7)
    print("1001x1001:", ", ".join(f"{name} {milliseconds(times[name])}" for name in jobs))
    report("speed-up", times["labmaze"] / times["backtracker"], at_least=10)


def as_mazes_grow(algorithm: str) -> None:
    seeds = count()  # a random walk's time varies widely with its seed

    def make(side: int) -> None:
        mazekit.generate(side, side, algorithm=algorithm, seed=next(seeds))

    times = medians({side: partial(make, side) for side in SIDES}, 15)
    print(f"{algorithm}:", ", ".join(f"{s}x{s} {milliseconds(times[s])}" for s in SIDES))
    for small, large in pairwise(SIDES):
        report(f"time, from side {small} to {large}", times[large] / times[small], at_most=20)


def main() -> None:
    against_labmaze()
    for algorithm in ALGORITHMS:
        as_mazes_grow(algorithm)
