"""Distances by depth-first search with backtracking, which keeps each cell's least distance.

A cell is entered again whenever a shorter way to it turns up, so n cells take O(n²) time at worst.
"""

from collections.abc import Iterator
from itertools import count
from math import inf
from typing import Literal

from mazekit.maze import Maze, start_of
from mazekit.tracing.search import Entry


def backtrack(maze: Maze) -> Iterator[tuple[Literal["push", "pop"], Entry]]:
    """Yield each change to the stack. The last `g` that is pushed for a cell is its distance."""
    numbers = count()
    stack = [Entry(start_of(maze), None, next(numbers), 0)]
    distance = {stack[0].cell: 0}
    yield "push", stack[0]
    while stack:
        top = stack[-1]
        steps = top.g + 1
        improvable = (x for x in maze.neighbours(top.cell) if steps < distance.get(x, inf))
        if cell := next(improvable, None):
            distance[cell] = steps
            stack.append(Entry(cell, top, next(numbers), steps))
            yield "push", stack[-1]
        else:
            yield "pop", stack.pop()
