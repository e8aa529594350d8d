"""Depth-first search with an explicit stack, and branch and bound to find a shortest route.

A plain search finds some route, or rules out all, in O(n) time for n cells. Searches for a shorter
one then allow longer and longer detours (iterative deepening; Korf, 1985), in O(n * detour) time.
"""

from math import inf

from mazekit.exploration.explorer import Explorer
from mazekit.exploration.walking import Walker
from mazekit.grid import Cell, manhattan


def dfs(explorer: Explorer) -> list[Cell] | None:
    """Follow one route as far as it goes, back up, and go on until none can beat the best."""
    walker, start, goal = Walker(explorer), explorer.position(), explorer.goal()
    first = _any_route(walker, start, goal)
    if first is None:
        return None
    # The first route may wander over most of the maze. Starting from its length, each new best
    # would be only two steps shorter, so the limit grows from the least possible length instead.
    limit, detour = manhattan(start, goal), 1
    while limit < len(first) - 1:
        limit = min(manhattan(start, goal) + detour, len(first) - 1)
        if best := _shortest_route(walker, start, goal, limit):
            return best
        detour *= 2
    return first


def _any_route(walker: Walker, start: Cell, goal: Cell) -> list[Cell] | None:
    stack = [(start, 0)]  # cells to try, each with the steps that lead to it
    route: list[Cell] = []  # the route being tried
    taken: set[Cell] = set()  # a cell is taken once, which prevents circles and repeated routes
    while stack:
        cell, steps = stack.pop()
        if cell not in taken:
            taken.add(cell)
            route[steps:] = [cell]  # back up to where this cell branched off, and step onto it
            if cell == goal:
                return route
            stack += _next_steps(walker, cell, steps)
    return None


def _shortest_route(walker: Walker, start: Cell, goal: Cell, limit: int) -> list[Cell] | None:
    """Find the shortest of the routes that have fewer than `limit` steps, if there is one."""
    stack = [(start, 0)]
    route: list[Cell] = []
    best: list[Cell] | None = None  # the shortest route to the goal so far
    # A cell is taken again only by a shorter way, which prevents circles and repeated routes.
    fewest_steps: dict[Cell, int] = {}
    while stack:
        cell, steps = stack.pop()
        cannot_win = steps + manhattan(cell, goal) >= limit  # even with no walls in the way
        if cannot_win or steps >= fewest_steps.get(cell, inf):
            continue
        fewest_steps[cell] = steps
        route[steps:] = [cell]
        if cell == goal:
            best, limit = route.copy(), steps
        else:
            stack += _next_steps(walker, cell, steps)
    return best


def _next_steps(walker: Walker, cell: Cell, steps: int) -> list[tuple[Cell, int]]:
    """List the open neighbours in reverse, so that north comes off the stack first."""
    return [(neighbour, steps + 1) for neighbour in reversed(walker.open_neighbours(cell))]
