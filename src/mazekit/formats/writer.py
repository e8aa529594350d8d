"""From a Maze to a file: `dumps` refuses what does not fit the format, and `convert` changes it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from mazekit.errors import MazeError, counted, require_choice
from mazekit.formats.registry import FORMATS, TARGETS, Glyphs, TextTarget, function_named
from mazekit.grid import (
    FLOOR,
    IS_OPEN,
    MONSTER,
    TREASURES,
    WALL,
    Cell,
    Grid,
    byte_table,
    require_size,
)
from mazekit.maze import Maze, grid_of, require_safe_start, start_of


class UnfitError(MazeError):
    """Why a format's `write` cannot store a maze whole, as in "it has a goal"."""


class Conversion(NamedTuple):
    content: bytes
    changes: list[str]  # a sentence for each thing that was lost or changed
    maze: Maze  # what `content` reads back as


def dumps(maze: Maze, format: TextTarget) -> str:
    """Write a maze as text that `parse` reads back equal.

    `format` is "bricks", "goal", "treasure", "numbers", "movingai", "micromouse", "mms" or "json",
    which holds any maze. A maze that the format cannot hold whole raises MazeError, saying why.

    >>> from mazekit import parse
    >>> print(dumps(parse("#####\\n#p3.#\\n#####"), "treasure"), end="")
    3 5
    #####
    #p3.#
    #####
    """
    require_choice("format", format, (name for name in TARGETS if not TARGETS[name].binary))
    return _write(maze, format).decode()


def convert(maze: Maze, format: str) -> Conversion:
    """Write a maze in one of `TARGETS`, changing as little as will make it legal there.

    A maze that no such change would fit to the format raises MazeError, saying why.
    """
    require_choice("format", format, TARGETS)
    fitter = Fitter(maze)
    if format != "json":
        fitter.drop_costs()
        with _naming(format):
            function_named(TARGETS[format].fitter)(fitter)
    return Conversion(_write(fitter.maze, format), fitter.changes, fitter.maze)


def _write(maze: Maze, format: str) -> bytes:
    with _naming(format):
        if format != "json" and grid_of(maze) and maze.costs is not None:
            raise UnfitError("it has costs, which only json keeps")
        return bytes(function_named(TARGETS[format].writer or "")(maze))


@contextmanager
def _naming(format: str) -> Iterator[None]:
    try:
        yield
    except UnfitError as error:
        raise MazeError(f"the {format} format cannot hold this maze: {error.cause}") from None


def draw(
    maze: Maze, glyphs: Glyphs, marks: Iterable[tuple[Cell, str]] = (), with_ends: bool = True
) -> str:
    """Draw the tiles, then `marks` over them, then the ends."""
    grid = grid_of(maze)
    codes = {tile: ord(glyph) for tile, glyph in glyphs.tiles.items()}
    canvas = bytearray(grid.tiles.translate(byte_table(codes, ord(glyphs.floor))))
    ends = [(goal, glyphs.goal) for goal in maze.goals]
    ends += [(maze.start, glyphs.start)] if maze.start else []
    for layer in (marks, ends if with_ends else ()):
        for cell, glyph in layer:
            canvas[grid.index_of(cell)] = ord(glyph)
    return b"\n".join([*grid.without_ring(canvas), b""]).decode("ascii")


def require_course_maze(maze: Maze, exits: Sequence[Cell] = ()) -> None:
    """Require a start that is no goal, and a border that is closed but for `exits`."""
    start = start_of(maze)
    gaps = [gap for gap in grid_of(maze).border_gaps() if gap not in exits]
    if gaps or maze.rows < 3:
        raise UnfitError(f"its border is open at {(gaps or maze.goals)[0]}")
    if start in maze.goals:
        raise UnfitError("its start is also its goal")


def require_no_contents(maze: Maze) -> None:
    if grid_of(maze).tiles.translate(None, bytes([WALL, FLOOR])):
        raise UnfitError("it has treasure or monsters")


def require_only_walls(maze: Maze) -> None:
    require_no_contents(maze)
    if maze.start or maze.goals:
        raise UnfitError(f"it has a {'start' if maze.start else 'goal'}")


class Fitter:
    """Changes a maze, step by step, to fit a format. Each change adds a sentence to `changes`."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.changes: list[str] = []

    @property
    def grid(self) -> Grid:
        return grid_of(self.maze)

    def drop_costs(self) -> None:
        grid = self.grid
        if self.maze.costs is not None:
            self.changes.append("the costs are lost; only json keeps them")
            self.maze = Maze(grid, self.maze.start, self.maze.goals)

    def drop_contents(self) -> None:
        tiles = self.grid.tiles
        if treasures := sum(map(tiles.count, TREASURES)):
            self.changes.append(f"the treasure is lost, from {counted(treasures, 'cell')}")
        if monsters := tiles.count(MONSTER):
            verb = "is" if monsters == 1 else "are"
            self.changes.append(f"{counted(monsters, 'monster')} {verb} lost")
        plain = self.grid._replace(tiles=tiles.translate(IS_OPEN))
        self.maze = Maze(plain, self.maze.start, self.maze.goals)

    def drop_goals(self, goals: Sequence[Cell], reason: str = "") -> None:
        if goals:
            which = f"the goal {goals[0]} is" if len(goals) == 1 else f"the {len(goals)} goals are"
            self.changes.append(f"{which} lost{reason}")
            self.maze = Maze(self.grid, self.maze.start, set(self.maze.goals) - set(goals))

    def make_floor(self, cell: Cell, change: str, goals: Iterable[Cell] = ()) -> None:
        tiles = bytearray(self.grid.tiles)
        tiles[self.grid.index_of(cell)] = FLOOR
        self.changes.append(change)
        self.maze = Maze(self.grid._replace(tiles=bytes(tiles)), self.maze.start, goals)

    def close_border(self, keep_top: bool = False) -> None:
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
        # A Grid is stored with a ring of wall round it, which supplies the new walls.
        firsts = (grid.index_of((row - top, -left)) for row in range(rows))
        tiles = b"".join(grid.tiles[first : first + cols] for first in firsts)
        ends = (start_of(self.maze), *self.maze.goals)
        start, *goals = ((row + top, col + left) for row, col in ends)
        self.maze = Maze(Grid.from_tiles(rows, cols, tiles), start, goals)
        where = ", ".join(side for side, is_open in sides.items() if is_open)
        moved = f", so cell 0,0 becomes {top},{left}" if top or left else ""
        self.changes.append(f"a wall is added ({where}){moved}")


def keep_only_walls(fitter: Fitter) -> None:
    fitter.drop_contents()
    if fitter.maze.start:
        fitter.changes.append(f"the start {fitter.maze.start} is lost")
        fitter.maze = Maze(fitter.grid, None, fitter.maze.goals)
    fitter.drop_goals(fitter.maze.goals)


def write_bricks(maze: Maze) -> bytes:
    start_of(maze)  # a missing start is the first thing to report
    if len(maze.goals) != 1 or maze.goals[0].row or not 0 < maze.goals[0].col < maze.cols - 1:
        raise UnfitError("its goal must be one gap in the top wall")
    require_course_maze(maze, exits=maze.goals)
    require_no_contents(maze)
    return draw(maze, FORMATS["bricks"].glyphs).encode()


def fit_bricks(fitter: Fitter) -> None:
    """The goal of this format is its exit, the one gap in the top wall."""
    fitter.drop_contents()
    maze, start, gaps = fitter.maze, start_of(fitter.maze), fitter.grid.border_gaps()
    top_gaps = tuple(gap for gap in gaps if gap.row == 0)
    if len(top_gaps) == 1 and start not in top_gaps:
        fitter.drop_goals([goal for goal in maze.goals if goal not in top_gaps])
        if not fitter.maze.goals:
            fitter.make_floor(top_gaps[0], f"the goal is now the exit at {top_gaps[0]}", top_gaps)
        fitter.close_border(keep_top=True)
        return
    top = 0 if top_gaps else 1  # the row that will lie under the top wall
    doors = [col for col in range(maze.cols) if fitter.grid.tile((top, col)) != WALL]
    if not doors:
        raise MazeError("the bricks format needs an exit, but no floor touches the top wall")
    kept = [goal for goal in maze.goals if goal.row == top][:1]
    fitter.drop_goals([goal for goal in maze.goals if goal not in kept])
    fitter.close_border()
    shift = start_of(fitter.maze).col - start.col
    door = Cell(0, (kept[0].col if kept else doors[0]) + shift)
    role = "the goal moves one step north, to" if kept else "the goal is now"
    fitter.make_floor(door, f"{role} a new exit at {door}", [door])


def write_goal(maze: Maze) -> bytes:
    require_course_maze(maze)
    require_no_contents(maze)
    return draw(maze, FORMATS["goal"].glyphs).encode()


def fit_goal(fitter: Fitter) -> None:
    fitter.drop_contents()
    start = start_of(fitter.maze)
    if start in fitter.maze.goals:
        fitter.drop_goals([start], ", since the start is on it")
    elif not fitter.maze.goals:
        fitter.changes.append("no goal is marked, since the maze has none")
    fitter.close_border()


def write_treasure(maze: Maze) -> bytes:
    require_course_maze(maze)
    if maze.goals:
        raise UnfitError("it has a goal")
    require_safe_start(maze)
    if grid_of(maze).tile(start_of(maze)) != FLOOR:
        raise UnfitError("its start is on treasure")
    return f"{maze.rows} {maze.cols}\n{draw(maze, FORMATS['treasure'].glyphs)}".encode()


def fit_treasure(fitter: Fitter) -> None:
    fitter.drop_goals(fitter.maze.goals)
    grid, start = fitter.grid, start_of(fitter.maze)
    if grid.tile(start) in TREASURES:
        fitter.make_floor(start, f"the treasure under the start {start} is lost")
    for index in (grid.index_of(start) + offset for offset in (0, *grid.offsets)):
        if grid.tiles[index] == MONSTER:
            cell = grid.cell_at(index)
            fitter.make_floor(cell, f"the monster at {cell} is lost, as too near the start")
    fitter.close_border()


def write_numbers(maze: Maze) -> bytes:
    from mazekit.formats.evidence import read_symbols
    from mazekit.formats.parsed import Request
    from mazekit.formats.symbols import SymbolGrid

    require_only_walls(maze)
    grid = grid_of(maze)
    digits = grid.tiles.translate(byte_table({WALL: ord("1")}, default=ord("0")))
    text = bytearray(b"0," * (grid.cols - 1) + b"0\n") * grid.rows
    text[::2] = b"".join(grid.without_ring(digits))
    # A border of floor round corridors of wall would be read the other way round, or refused.
    with suppress(MazeError):
        if read_symbols(SymbolGrid(text[::2].decode(), grid.cols), Request()).format == "numbers":
            return bytes(text)
    return b"# 1 = wall\n" + text
