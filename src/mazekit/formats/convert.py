"""From any maze to a file in any format that we write, with a list of what that changes."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import NamedTuple

from mazekit.errors import MazeError, require_choice
from mazekit.formats.writer import GLYPHS, dumps
from mazekit.grid import FLOOR, IS_OPEN, MONSTER, TREASURES, WALL, Cell, Grid, require_size
from mazekit.maze import Maze, grid_of, start_of

_MODULES = {"numbers": "number_grid", "movingai": "movingai", "png": "image"}
TARGETS = (*GLYPHS, *_MODULES)
BINARY_TARGETS = ("png",)


class Conversion(NamedTuple):
    content: bytes
    changes: list[str]  # a sentence for each thing that was lost or changed
    maze: Maze  # what `content` reads back as


def convert(maze: Maze, format: str) -> Conversion:
    """Write a maze in one of `TARGETS`, changing as little as will make it legal there.

    A maze that no such change would fit to the format raises MazeError, saying why.
    """
    require_choice("format", format, TARGETS)
    fitting = _Fitting(maze)
    if format != "treasure":
        fitting.drop_contents()
    if format in GLYPHS:
        start_of(maze)
        {"bricks": _fit_bricks, "goal": _fit_goal, "treasure": _fit_treasure}[format](fitting)
        content = dumps(fitting.maze, format).encode()
    else:
        if format != "png":
            fitting.drop_start()
            fitting.drop_goals(maze.goals)
        content = import_module(f"mazekit.formats.{_MODULES[format]}").write(fitting.maze)
    return Conversion(content, fitting.changes, fitting.maze)


class _Fitting:
    """A maze on its way to a format. Each step that changes it says so in `changes`."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.changes: list[str] = []

    @property
    def grid(self) -> Grid:
        return grid_of(self.maze)

    def drop_contents(self) -> None:
        tiles = self.grid.tiles
        if treasures := sum(map(tiles.count, TREASURES)):
            self.changes.append(f"the treasure is lost, from {_count(treasures, 'cell')}")
        if monsters := tiles.count(MONSTER):
            self.changes.append(f"{_count(monsters, 'monster')} {_is(monsters)} lost")
        plain = self.grid._replace(tiles=tiles.translate(IS_OPEN))
        self.maze = Maze(plain, self.maze.start, self.maze.goals)

    def drop_start(self) -> None:
        if self.maze.start:
            self.changes.append(f"the start {self.maze.start} is lost")
            self.maze = Maze(self.grid, None, self.maze.goals)

    def drop_goals(self, goals: Sequence[Cell], reason: str = "") -> None:
        if goals:
            which = f"the goal {goals[0]}" if len(goals) == 1 else f"the {len(goals)} goals"
            self.changes.append(f"{which} {_is(len(goals))} lost{reason}")
            self.maze = Maze(self.grid, self.maze.start, set(self.maze.goals) - set(goals))

    def make_floor(self, cell: Cell, change: str, goals: Iterable[Cell] = ()) -> None:
        tiles = bytearray(self.grid.tiles)
        tiles[self.grid.index_of(cell)] = FLOOR
        self.changes.append(change)
        self.maze = Maze(self.grid._replace(tiles=bytes(tiles)), self.maze.start, goals)

    def wall_in(self, keep_top: bool = False) -> None:
        """Add a wall outside each open side. Walling up the gaps would change the distances."""
        grid, gaps = self.grid, self.grid.border_gaps()
        sides = {
            "top": not keep_top and any(row == 0 for row, _ in gaps),
            "bottom": any(row == grid.rows - 1 for row, _ in gaps),
            "left": any(col == 0 for _, col in gaps),
            "right": any(col == grid.cols - 1 for _, col in gaps),
        }
        if not any(sides.values()):
            return
        top, bottom, left, right = map(int, sides.values())
        rows, cols = grid.rows + top + bottom, grid.cols + left + right
        require_size(rows, cols)
        # The grid's own ring supplies the new walls.
        firsts = (grid.index_of((row - top, -left)) for row in range(rows))
        tiles = b"".join(grid.tiles[first : first + cols] for first in firsts)
        ends = (start_of(self.maze), *self.maze.goals)
        start, *goals = ((row + top, col + left) for row, col in ends)
        self.maze = Maze(Grid.from_tiles(rows, cols, tiles), start, goals)
        where = ", ".join(side for side, is_open in sides.items() if is_open)
        moved = f", so cell 0,0 becomes {top},{left}" if top or left else ""
        self.changes.append(f"a wall is added ({where}){moved}")


def _fit_goal(fitting: _Fitting) -> None:
    start = start_of(fitting.maze)
    if start in fitting.maze.goals:
        fitting.drop_goals([start], ", since the start is on it")
    elif not fitting.maze.goals:
        fitting.changes.append("no goal is marked, since the maze has none; give --goal R,C")
    fitting.wall_in()


def _fit_treasure(fitting: _Fitting) -> None:
    fitting.drop_goals(fitting.maze.goals)
    grid, start = fitting.grid, start_of(fitting.maze)
    if grid.tile(start) in TREASURES:
        fitting.make_floor(start, f"the treasure under the start {start} is lost")
    for index in (grid.index_of(start) + offset for offset in (0, *grid.offsets)):
        if grid.tiles[index] == MONSTER:
            cell = grid.cell_at(index)
            fitting.make_floor(cell, f"the monster at {cell} is lost, as too near the start")
    fitting.wall_in()


def _fit_bricks(fitting: _Fitting) -> None:
    """The goal of this format is its exit, the one gap in the top wall."""
    maze, gaps = fitting.maze, fitting.grid.border_gaps()
    top_gaps = tuple(gap for gap in gaps if gap.row == 0)
    if len(top_gaps) == 1 and top_gaps == maze.goals and maze.start != maze.goal:
        fitting.wall_in(keep_top=True)
        return
    top = 0 if top_gaps else 1  # the row that will lie under the top wall
    doors = [col for col in range(maze.cols) if fitting.grid.tile((top, col)) != WALL]
    if not doors:
        raise MazeError("the bricks format needs an exit, but no floor touches the top wall")
    kept = [goal for goal in maze.goals if goal.row == top][:1]
    fitting.drop_goals([goal for goal in maze.goals if goal not in kept])
    fitting.wall_in()
    shift = start_of(fitting.maze).col - start_of(maze).col
    door = Cell(0, (kept[0].col if kept else doors[0]) + shift)
    role = "the goal moves one step north, to" if kept else "the goal is now"
    fitting.make_floor(door, f"{role} a new exit at {door}", [door])


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _is(number: int) -> str:
    return "is" if number == 1 else "are"
