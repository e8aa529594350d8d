"""The maze itself: an immutable value."""

from collections.abc import Iterable
from typing import Any, NoReturn, Self

from mazekit.arrays import grid_from_array
from mazekit.drawable import Drawable
from mazekit.errors import AmbiguousInputError, MazeError
from mazekit.grid import IS_OPEN, MONSTER, TREASURES, WALL, Cell, CellLike, Grid, as_cell

_PICKLE_VERSION = 1


class Maze(Drawable):
    """A grid of wall and floor, with its start, goals, treasure and monsters.

    Get one from `load`, `parse`, `generate` or `Maze.from_array`. It never changes, so it can be
    searched again, shared between threads, used as a key and pickled.
    """

    __slots__ = ("__weakref__", "_grid", "goals", "start")

    _grid: Grid
    start: Cell | None
    goals: tuple[Cell, ...]

    def __init__(
        self, _grid: Grid, /, start: CellLike | None = None, goals: Iterable[CellLike] = ()
    ) -> None:
        if not isinstance(_grid, Grid):
            raise TypeError("make a Maze with load, parse, generate or Maze.from_array")
        set_attribute = super().__setattr__  # this class's own refuses every change
        set_attribute("_grid", _grid)
        set_attribute("start", None if start is None else _grid.open_cell(start, "start"))
        set_attribute("goals", tuple(sorted({_grid.open_cell(goal, "goal") for goal in goals})))

    @classmethod
    def from_array(
        cls, is_open: Any, start: CellLike | None = None, goal: CellLike | None = None
    ) -> Self:
        """Make a maze from a 2-D array or nested lists, where true is floor. It needs no border.

        Ragged rows, a value that is no number, or an end in a wall or outside raise MazeError.

        >>> Maze.from_array([[1, 1, 0], [0, 1, 1]], start=(0, 0))
        <Maze 2x3, start 0,0>
        """
        return cls(grid_from_array(is_open), start, () if goal is None else [goal])

    @property
    def rows(self) -> int:
        return self._grid.rows

    @property
    def cols(self) -> int:
        return self._grid.cols

    @property
    def goal(self) -> Cell | None:
        """The first goal in row order, or None. Most mazes have one at most."""
        return self.goals[0] if self.goals else None

    @property
    def treasure(self) -> dict[Cell, int]:
        """A new dictionary of what each treasure is worth, in row order."""
        found = (
            (cell, worth) for tile, worth in TREASURES.items() for cell in self._grid.cells_of(tile)
        )
        return dict(sorted(found))

    @property
    def monsters(self) -> tuple[Cell, ...]:
        """The monsters' cells, in row order."""
        return tuple(self._grid.cells_of(MONSTER))

    def is_open(self, cell: CellLike) -> bool:
        """Say whether `cell` is inside the maze and not a wall."""
        row, col = as_cell(cell)
        return 0 <= row < self.rows and 0 <= col < self.cols and self._grid.tile((row, col)) != WALL

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """Give NumPy a new array that is true on floor: the inverse of `from_array`."""
        import numpy

        if copy is False:
            raise ValueError("a Maze cannot become an array without a copy")
        padded = numpy.frombuffer(self._grid.tiles.translate(IS_OPEN), dtype=bool)
        return numpy.array(padded.reshape(-1, self._grid.stride)[1:-1, 1:-1], dtype=dtype)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Maze never changes")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Maze never changes")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        return (self._grid, self.start, self.goals) == (other._grid, other.start, other.goals)

    def __hash__(self) -> int:
        return hash((self._grid, self.start, self.goals))

    def __reduce__(self) -> tuple[Any, ...]:
        # Plain values and no ring, so that a stored maze outlives any change of layout.
        tiles = b"".join(self._grid.without_ring(self._grid.tiles))
        start, goals = self.start and tuple(self.start), [tuple(goal) for goal in self.goals]
        return _unpickle, (_PICKLE_VERSION, self.rows, self.cols, tiles, start, goals)

    def __repr__(self) -> str:
        start = f", start {self.start}" if self.start else ""
        goals = f", {len(self.goals)} goals" if len(self.goals) > 1 else f", goal {self.goal}"
        return f"<Maze {self.rows}x{self.cols}{start}{goals if self.goals else ''}>"


def _unpickle(version: int, *state: Any) -> Maze:
    """Stored pickles name this function, so it keeps its name and its module."""
    if version != _PICKLE_VERSION:
        raise MazeError(f"this maze was pickled by a newer mazekit, in format {version}")
    rows, cols, tiles, start, goals = state
    return Maze(Grid.from_tiles(rows, cols, tiles), start, goals)


def grid_of(maze: Maze) -> Grid:
    """Give a solver the maze's tiles, refusing anything that is not a Maze."""
    if not isinstance(maze, Maze):
        raise MazeError(
            f"expected a Maze, not {type(maze).__name__}; "
            "make one with load, parse, generate or Maze.from_array"
        )
    return maze._grid


def start_of(maze: Maze, start: CellLike | None = None) -> Cell:
    """Check a caller's `start`, or fall back on the maze's own."""
    grid = grid_of(maze)
    if start is not None:
        return grid.open_cell(start, "start")
    if maze.start is None:
        raise AmbiguousInputError("the maze has no start", "start")
    return maze.start


def require_safe_start(maze: Maze) -> None:
    """Refuse a start that a monster is on or next to: the player could not set out."""
    grid = grid_of(maze)
    start = grid.index_of(start_of(maze))
    for offset in (0, *grid.offsets):
        if grid.tiles[start + offset] == MONSTER:
            cell = grid.cell_at(start + offset)
            where = "next to" if offset else "on"
            raise MazeError(f"the monster at {cell} is {where} the start {maze.start}", cell=cell)
