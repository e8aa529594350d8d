"""Reading a route off the trail that a search leaves.

`came_by[cell]` is 0 until a search reaches the cell, and then 1 more than the direction of the step
that did. The start holds 1 as well, and is known by its index.
"""

from mazekit._kernels.buffers import Ints


def count_steps(came_by: bytearray, offsets: Ints, start: int, goal: int) -> int:
    """Count the steps of the trail from `start` to `goal`."""
    steps, cell = 0, goal
    while cell != start:
        cell -= offsets[came_by[cell] - 1]
        steps += 1
    return steps


def retrace(came_by: bytearray, offsets: Ints, goal: int, route: bytearray) -> None:
    """Fill `route` with the direction of each step of the trail that ends at `goal`."""
    cell = goal
    for step in range(len(route) - 1, -1, -1):
        route[step] = came_by[cell] - 1
        cell -= offsets[route[step]]
