"""Breadth-first search (Moore, 1959) with an explicit queue: O(n) time for n cells."""

from collections import deque

from mazekit.exploration.explorer import Explorer
from mazekit.exploration.walking import Walker, retrace
from mazekit.grid import Cell


def bfs(explorer: Explorer) -> list[Cell] | None:
    """Visit cells in order of their distance from the start, so the first route is a shortest."""
    walker, start, goal = Walker(explorer), explorer.position(), explorer.goal()
    queue = deque([start])  # cells seen to be open and not yet stood on, oldest first
    # Each cell's predecessor, from which the best route is read back. A cell is added only once,
    # which prevents both going in circles and trying a route twice.
    came_from: dict[Cell, Cell | None] = {start: None}
    while queue and goal not in came_from:
        cell = queue.popleft()
        for neighbour in walker.open_neighbours(cell):
            if neighbour not in came_from:
                came_from[neighbour] = cell
                queue.append(neighbour)
    return retrace(came_from, goal) if goal in came_from else None
