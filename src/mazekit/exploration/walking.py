"""What the strategies share: getting to a cell, looking round from it, and reading a route back."""

from collections.abc import Mapping

from mazekit.exploration.explorer import Explorer
from mazekit.grid import Cell, beside, manhattan


class Walker:
    """Drives an explorer. It remembers what it saw from each cell, and jumps only when it must."""

    def __init__(self, explorer: Explorer) -> None:
        self.explorer = explorer
        self.visited: dict[Cell, list[Cell]] = {}  # each cell stood on, and its open neighbours

    def open_neighbours(self, cell: Cell) -> list[Cell]:
        """List the open cells beside `cell`, which is the start or was in an earlier such list."""
        if cell not in self.visited:
            self._go_to(cell)
            is_blocked = self.explorer.look
            self.visited[cell] = [there for way, there in beside(cell) if not is_blocked(way)]
        return self.visited[cell]

    def can_reach(self, cell: Cell) -> bool:
        """Say whether `cell` is next to one that has been stood on."""
        return any(there in self.visited for _, there in beside(cell))

    def _go_to(self, cell: Cell) -> None:
        if manhattan(self.explorer.position(), cell) > 1:
            self.explorer.jump(next(there for _, there in beside(cell) if there in self.visited))
        for way, there in beside(self.explorer.position()):
            if there == cell:
                self.explorer.move(way)


def retrace(came_from: Mapping[Cell, Cell | None], goal: Cell) -> list[Cell]:
    """Follow predecessors back from the goal to the start, and return the route start first."""
    route = [goal]
    while (before := came_from[route[-1]]) is not None:
        route.append(before)
    return route[::-1]
