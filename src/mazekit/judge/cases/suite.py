"""Making a suite from a seed."""

import hashlib
from typing import NamedTuple

from mazekit._kernels.splitmix64 import SplitMix64
from mazekit.errors import MazeError, require_choice
from mazekit.judge.cases import distances, monster, path
from mazekit.judge.problems import PROBLEMS, answer_of, file_of, read_maze

DEFAULT_SEED = 1
SMALLEST, LARGEST = 5, 200  # the sides of course mazes

RECIPES = {
    "monster": (monster.RECIPES, monster.HARD),
    "distances": (distances.RECIPES, distances.HARD),
    "path": (path.RECIPES, path.HARD),
}


class Case(NamedTuple):
    """`input` is a plain maze file, and `answer` one right output for it."""

    name: str
    input: bytes
    answer: bytes


def make_suite(
    problem: str, *, seed: int = DEFAULT_SEED, max_size: int = LARGEST, hard: bool = False
) -> list[Case]:
    """Make the cases with no side above `max_size`, numbered from the smallest; hard ones last.

    A seed gives the same suite everywhere.

    >>> make_suite("distances")[0].name
    '01-smallest'
    """
    require_choice("problem", problem, PROBLEMS)
    if max_size < SMALLEST:
        raise MazeError(f"the largest size must be at least {SMALLEST}, not {max_size}")
    sketches = []
    for recipes in RECIPES[problem][: 1 + hard]:
        group = [
            (name, recipe(_rng(f"{problem} {seed} {name}"), min(max_size, LARGEST)))
            for name, recipe in recipes.items()
        ]
        fitting = [(name, rows) for name, rows in group if max(len(rows), len(rows[0])) <= max_size]
        sketches += sorted(fitting, key=lambda named: len(named[1]) * len(named[1][0]))
    files = [(name, file_of(problem, sketch)) for name, sketch in sketches]
    return [
        Case(f"{number:02}-{name}", file, answer_of(problem, read_maze(problem, file)))
        for number, (name, file) in enumerate(files, 1)
    ]


def _rng(label: str) -> SplitMix64:
    """Give each case its own rng, so that adding or dropping one changes no other."""
    return SplitMix64(int.from_bytes(hashlib.sha256(label.encode()).digest()[:8]))
