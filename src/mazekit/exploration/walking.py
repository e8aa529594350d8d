"""What the textbook strategies share: getting to a cell, and looking round from it."""

from collections.abc import Iterator, Mapping

from mazekit.exploration.explorer import Explorer
from mazekit.grid import Cell, Direction


def beside(cell: Cell) -> Iterator[tuple[Direction, Cell]]:
    """Yield each direction, clockwise from north, with the cell that lies that way."""
    for direction in Direction:
        down, right = direction.value
        yield direction, Cell(cell.row + down, cell.col + right)


def manhattan(cell: Cell, other: Cell) -> int:
    return abs(cell.row - other.row) + abs(cell.col - other.col)


class Walker:
    """Drives an explorer thriftily: it stands on a cell once, and jumps only when it must."""

    def __init__(self, explorer: Explorer) -> None:
        self.explorer = explorer
        self.exits: dict[Cell, list[Cell]] = {}  # of each cell that has been stood on

    def open_neighbours(self, cell: Cell) -> list[Cell]:
        """List the ways on from the start, or from a neighbour that this has listed before."""
        if cell not in self.exits:
            self._go_to(cell)
            self.exits[cell] = [there for way, there in beside(cell) if not self.explorer.look(way)]
        return self.exits[cell]

    def can_reach(self, cell: Cell) -> bool:
        """Say whether `cell` is next to one that has been stood on."""
        return any(there in self.exits for _, there in beside(cell))

    def _go_to(self, cell: Cell) -> None:
        if manhattan(self.explorer.position(), cell) > 1:
            self.explorer.jump(next(there for _, there in beside(cell) if there in self.exits))
        for way, there in beside(self.explorer.position()):
            if there == cell:
                self.explorer.move(way)


def retrace(came_from: Mapping[Cell, Cell | None], goal: Cell) -> list[Cell]:
    """Follow the links back from the goal to the start, which has none."""
    route = [goal]
    while (before := came_from[route[-1]]) is not None:
        route.append(before)
    return route[::-1]
