"""Exploring breadth-first."""

from collections import deque

from mazekit.exploration.explorer import Explorer
from mazekit.exploration.walking import Walker, retrace
from mazekit.grid import Cell


def bfs(explorer: Explorer) -> list[Cell] | None:
    """Visit cells in order of their distance from the start, so the first route is a shortest."""
    walker, start, goal = Walker(explorer), explorer.position(), explorer.goal()
    queue = deque([start])  # seen to be open, and not yet stood on
    # Holds the routes. A cell enters it once, which prevents both circles and repeats.
    came_from: dict[Cell, Cell | None] = {start: None}
    while queue and goal not in came_from:
        cell = queue.popleft()
        for neighbour in walker.open_neighbours(cell):
            if neighbour not in came_from:
                came_from[neighbour] = cell
                queue.append(neighbour)
    return retrace(came_from, goal) if goal in came_from else None
