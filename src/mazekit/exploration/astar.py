"""A* search (Hart, Nilsson and Raphael, 1968) with a binary heap: O(n log n) time for n cells."""

import heapq
from itertools import count
from math import inf

from mazekit.exploration.explorer import Explorer
from mazekit.exploration.walking import Walker, retrace
from mazekit.grid import Cell, manhattan


def astar(explorer: Explorer) -> list[Cell] | None:
    """Visit cells in order of steps so far plus Manhattan distance, until the goal is in sight.

    Ties go to the cell nearer the goal, and then to the newest, which is most often next door.
    """
    walker, start, goal = Walker(explorer), explorer.position(), explorer.goal()
    came_from: dict[Cell, Cell | None] = {start: None}
    steps = {start: 0}
    heap = [(0, 0, 0, start)]  # the priority queue: estimated length, heuristic, age, cell
    ages = count(-1, -1)
    while heap and goal not in came_from:
        cell = heapq.heappop(heap)[-1]
        for neighbour in walker.open_neighbours(cell):
            if steps[cell] + 1 < steps.get(neighbour, inf):
                steps[neighbour], came_from[neighbour] = steps[cell] + 1, cell
                to_go = manhattan(neighbour, goal)
                heapq.heappush(heap, (steps[neighbour] + to_go, to_go, next(ages), neighbour))
    return retrace(came_from, goal) if goal in came_from else None
