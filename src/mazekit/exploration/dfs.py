"""Exploring depth-first."""

from math import inf

from mazekit.exploration.explorer import Explorer
from mazekit.exploration.walking import Walker, manhattan
from mazekit.grid import Cell


def dfs(explorer: Explorer) -> list[Cell] | None:
    """Follow one route as far as it goes, back up, and go on until none can beat the best."""
    walker, goal = Walker(explorer), explorer.goal()
    stack = [(explorer.position(), 0)]  # cells to try, each with the steps that lead to it
    route: list[Cell] = []  # the route being tried
    best: list[Cell] | None = None
    # A cell is taken again only by a shorter way, which prevents both circles and repeats.
    fewest_steps: dict[Cell, int] = {}
    while stack:
        cell, steps = stack.pop()
        cannot_win = best is not None and steps + manhattan(cell, goal) >= len(best) - 1
        if cannot_win or steps >= fewest_steps.get(cell, inf):
            continue
        fewest_steps[cell] = steps
        route[steps:] = [cell]
        if cell == goal:
            best = route.copy()
        else:  # reversed, so that north comes off the stack first
            stack += [(there, steps + 1) for there in reversed(walker.open_neighbours(cell))]
    return best
