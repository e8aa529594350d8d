"""Depth-first search with an explicit stack, and branch and bound to find a shortest route.

A cell is taken again whenever a shorter way to it turns up, so n cells take O(n²) time at worst.
"""

from math import inf

from mazekit.exploration.explorer import Explorer
from mazekit.exploration.walking import Walker
from mazekit.grid import Cell, manhattan


def dfs(explorer: Explorer) -> list[Cell] | None:
    """Follow one route as far as it goes, back up, and go on until none can beat the best."""
    walker, goal = Walker(explorer), explorer.goal()
    stack = [(explorer.position(), 0)]  # cells to try, each with the steps that lead to it
    route: list[Cell] = []  # the route being tried
    best: list[Cell] | None = None  # the shortest route to the goal so far
    # A cell is taken again only by a shorter way, which prevents circles and repeated routes.
    fewest_steps: dict[Cell, int] = {}
    while stack:
        cell, steps = stack.pop()
        # Even with no walls in the way, could this route still be shorter than the best?
        cannot_win = best is not None and steps + manhattan(cell, goal) >= len(best) - 1
        if cannot_win or steps >= fewest_steps.get(cell, inf):
            continue
        fewest_steps[cell] = steps
        route[steps:] = [cell]  # back up to where this cell branched off, and step onto it
        if cell == goal:
            best = route.copy()
        else:  # reversed, so that north comes off the stack first
            stack += [(there, steps + 1) for there in reversed(walker.open_neighbours(cell))]
    return best
