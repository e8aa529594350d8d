"""Judging one output, and explaining what is wrong with it."""

from functools import lru_cache

from mazekit.judge.checking.distances import judge_table
from mazekit.judge.checking.judgement import ACCEPTED, Judgement, WrongError
from mazekit.judge.checking.monster import judge_placement
from mazekit.judge.checking.output import decode, require_exact
from mazekit.judge.checking.path import judge_route
from mazekit.judge.problems import answer_of, read_maze
from mazekit.maze import Maze

__all__ = ["Judgement", "check"]


def check(problem: str, maze_file: bytes, output: bytes, *, strict: bool = False) -> Judgement:
    """Judge any bytes as the output for a maze. A bad `maze_file` raises MazeError.

    Spacing and encoding are forgiven unless `strict`.

    >>> check("monster", b"########\\n#p.2.7.#\\n########", b"4 1\\n2\\n").cause
    'row and column swapped'
    """
    maze, answer = _solved(problem, maze_file)
    if output == answer:
        return ACCEPTED
    try:
        exact = _judge(problem, maze, answer, decode(output))
        if strict:
            require_exact(output, exact)
    except WrongError as error:
        return error.judgement
    return ACCEPTED


@lru_cache(maxsize=128)  # every submission in a class meets the same suite
def _solved(problem: str, maze_file: bytes) -> tuple[Maze, bytes]:
    maze = read_maze(problem, maze_file)
    return maze, answer_of(problem, maze)


def _judge(problem: str, maze: Maze, answer: bytes, text: str) -> bytes:
    """Raise WrongError, or give the same answer as it is written under `strict`."""
    if problem == "distances":
        return judge_table(maze, answer, text)
    return judge_placement(maze, text) if problem == "monster" else judge_route(maze, text)
