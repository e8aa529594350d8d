"""Test cases, and making a suite of them from a seed."""

import hashlib
from typing import NamedTuple

from mazekit._kernels.splitmix64 import SplitMix64
from mazekit.errors import MazeError
from mazekit.judge.problem import Problem
from mazekit.judge.sketch import maze_of
from mazekit.maze import Maze

SMALLEST, LARGEST = 5, 200  # the sides of the mazes that courses use


class Case(NamedTuple):
    """`input` is the maze as a program reads it, and `answer` is one right output."""

    name: str
    maze: Maze
    input: bytes
    answer: bytes

    @property
    def longest_side(self) -> int:
        return max(self.maze.rows, self.maze.cols)


def make_case(problem: Problem, name: str, maze: Maze) -> Case:
    """Raise MazeError if the maze has no answer."""
    if not (answer := problem.solve(maze)):
        raise MazeError(f"{problem.why_no_answer}, so there is no answer to grade")
    return Case(name, maze, problem.input_of(maze), answer)


def make_suite(
    problem: Problem, *, seed: int = 1, max_size: int = LARGEST, hard: bool = False
) -> list[Case]:
    """Make the cases with no side above `max_size`, numbered from the smallest; hard ones last.

    A seed gives the same suite everywhere.

    >>> from mazekit.judge.problems import load_problem
    >>> make_suite(load_problem("distances"))[0].name
    '01-smallest'
    """
    if max_size < SMALLEST:
        raise MazeError(f"the largest size must be at least {SMALLEST}, not {max_size}")
    sketches = []
    for recipes in problem.recipes()[: 2 if hard else 1]:
        group = [
            (name, recipe(_rng(f"{problem.name} {seed} {name}"), min(max_size, LARGEST)))
            for name, recipe in recipes.items()
        ]
        fitting = [(name, rows) for name, rows in group if max(len(rows), len(rows[0])) <= max_size]
        sketches += sorted(fitting, key=lambda named: len(named[1]) * len(named[1][0]))
    return [
        make_case(problem, f"{number:02}-{name}", maze_of(sketch, problem.format, problem.has_exit))
        for number, (name, sketch) in enumerate(sketches, 1)
    ]


def _rng(label: str) -> SplitMix64:
    """Give each case its own random numbers, so that adding or dropping one changes no other."""
    return SplitMix64(int.from_bytes(hashlib.sha256(label.encode()).digest()[:8]))
