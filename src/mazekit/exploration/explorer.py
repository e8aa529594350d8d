"""The explorer: a solver's only view of a maze, which also counts its moves and jumps."""

from typing import Literal, NamedTuple, Self

from mazekit.errors import AmbiguousInputError, MazeError
from mazekit.grid import WALL, Cell, CellLike, Direction, as_cell
from mazekit.maze import Maze, grid_of, start_of


class Step(NamedTuple):
    """A move or a jump, and where the explorer stood after it."""

    kind: Literal["move", "jump"]
    row: int
    col: int


class Explorer:
    """Stands on the start of a maze that its user cannot see.

    `size`, `position`, `goal` and `look` are free. Each `move` and `jump` counts, even a refused
    one. A maze without one start, one goal and a closed border raises MazeError.

    >>> from mazekit import parse
    >>> with Explorer(parse("#####\\n#S X#\\n#####")) as explorer:
    ...     explorer.look(Direction.NORTH), explorer.move(Direction.EAST), explorer.position()
    (True, True, Cell(row=1, col=2))
    >>> explorer.moves, explorer.jumps
    (1, 0)
    """

    def __init__(self, maze: Maze) -> None:
        require_explorable(maze)
        self._maze = maze  # pickles hold these attributes by name, so they cannot be renamed
        self._grid = grid_of(maze)
        self._position = start_of(maze)
        self._stood_on = {self._position}
        # The cost at which each cell was first seen. The start and the goal are known at once.
        self._seen = {self._position: 0, maze.goals[0]: 0}
        self._trace: list[Step] = []
        self._jumps = 0
        self._is_closed = False

    def size(self) -> tuple[int, int]:
        """Return the rows and columns, the border included."""
        return self._maze.rows, self._maze.cols

    def position(self) -> Cell:
        return self._position

    def goal(self) -> Cell:
        return self._maze.goals[0]

    def look(self, direction: Direction) -> bool:
        """Say whether the way is blocked."""
        return self._look_at(self._cell_towards(direction))

    def move(self, direction: Direction) -> bool:
        """Step that way unless it is a wall, and say whether it did."""
        cell = self._cell_towards(direction)
        is_open = self._grid.tile(cell) != WALL
        if is_open:
            self._position = cell
            self._stood_on.add(cell)
        self._trace.append(Step("move", *self._position))
        self._look_at(cell)
        return is_open

    def jump(self, cell: CellLike) -> bool:
        """Go to a cell that the explorer has stood on before, else stay. Say whether it did."""
        self._require_open()
        cell = as_cell(cell)
        is_known = cell in self._stood_on
        if is_known:
            self._position = cell
        self._trace.append(Step("jump", *self._position))
        self._jumps += 1
        return is_known

    @property
    def moves(self) -> int:
        return len(self._trace) - self._jumps

    @property
    def jumps(self) -> int:
        return self._jumps

    def close(self) -> tuple[int, int]:
        """End the exploration, and report its moves and jumps."""
        self._is_closed = True
        return self.moves, self.jumps

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Explorer at {self._position}, {self.moves} moves, {self.jumps} jumps>"

    def _cell_towards(self, direction: Direction) -> Cell:
        self._require_open()
        if not isinstance(direction, Direction):
            raise MazeError(f"expected a Direction, such as Direction.NORTH, not {direction!r}")
        down, right = direction.value
        return Cell(self._position.row + down, self._position.col + right)

    def _look_at(self, cell: Cell) -> bool:
        self._seen.setdefault(cell, len(self._trace))
        return self._grid.tile(cell) == WALL

    def _require_open(self) -> None:
        if self._is_closed:
            raise MazeError("the explorer is closed")


def require_explorable(maze: Maze) -> None:
    """Raise MazeError unless the maze has a start, one goal and wall all round."""
    start_of(maze)
    if gaps := grid_of(maze).border_gaps():
        cause = f"the border is open at {gaps[0]}, and an explorer counts on a wall all round"
        raise MazeError(cause, cell=gaps[0])
    if len(maze.goals) != 1:
        has = f"has {len(maze.goals)} goals" if maze.goals else "has no goal"
        raise AmbiguousInputError(f"the maze {has}, and an explorer needs one", "goal")
