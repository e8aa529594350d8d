"""The textbook method: put the monster on each legal cell in turn, and play the maze again."""

from collections.abc import Iterator

from mazekit.grid import Cell, Direction
from mazekit.maze import Maze, start_of
from mazekit.monster.whatever_first import Queue, whatever_first_search


def try_every_cell(maze: Maze) -> Iterator[tuple[Cell, int]]:
    """Yield each legal cell, in row order, with what the player collects if a monster is there."""
    dungeon = Dungeon(maze)
    for cell in dungeon.legal_cells():
        yield cell, dungeon.haul(dungeon.monsters | {cell})


class Dungeon:
    """A treasure maze as a graph, and the rules of play."""

    def __init__(self, maze: Maze) -> None:
        cells = (Cell(row, col) for row in range(maze.rows) for col in range(maze.cols))
        self.beside = {cell: _open_beside(maze, cell) for cell in cells if maze.is_open(cell)}
        self.start = start_of(maze)
        self.treasure = maze.treasure
        self.monsters = set(maze.monsters)

    def legal_cells(self) -> list[Cell]:
        """A monster may go on empty floor that is not next to the start."""
        taken = {self.start, *self.beside[self.start], *self.treasure, *self.monsters}
        return [cell for cell in self.beside if cell not in taken]

    def haul(self, monsters: set[Cell]) -> int:
        """Add up the treasure on every cell that a whatever-first search lets the player enter."""
        smelly = {cell for monster in monsters for cell in self.beside[monster]}

        def ways_on(cell: Cell) -> list[Cell]:
            # The player enters a smelly cell, takes its treasure, and only goes back.
            return [] if cell in smelly else self.beside[cell]

        entered = whatever_first_search(self.start, ways_on, bag=Queue())
        return sum(worth for cell, worth in self.treasure.items() if cell in entered)


def _open_beside(maze: Maze, cell: Cell) -> list[Cell]:
    steps = (direction.value for direction in Direction)
    beside = (Cell(cell.row + down, cell.col + right) for down, right in steps)
    return [neighbour for neighbour in beside if maze.is_open(neighbour)]
