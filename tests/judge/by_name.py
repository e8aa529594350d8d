"""The judge's operations by a problem's name and a maze's file, as tests like to write them."""

from mazekit.judge import suite
from mazekit.judge.problems import load_problem


def check(name, maze_file, output, *, strict=False):
    problem = load_problem(name)
    return problem.check(problem.read_maze(maze_file), output, strict=strict)


def compare(name, maze_file, output):
    problem = load_problem(name)
    return problem.compare(problem.read_maze(maze_file), output)


def make_suite(name, **options):
    return suite.make_suite(load_problem(name), **options)
