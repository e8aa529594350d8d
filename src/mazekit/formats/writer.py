"""From a Maze to a file: `dumps` refuses what does not fit the format, and `convert` changes it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from mazekit.errors import MazeError, counted, require_choice
from mazekit.formats.registry import FORMATS, TARGETS, Glyphs, TextTarget, function_named
from mazekit.grid import FLOOR, IS_OPEN, MONSTER, TREASURES, WALL, Cell, Grid, byte_table
from mazekit.maze import Maze, grid_of, start_of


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
    content, changes, written = convert(maze, format)
    if written != maze:
        raise MazeError(f"the {format} format cannot hold this maze; in it, {'; '.join(changes)}")
    return content.decode()


def convert(maze: Maze, format: str) -> Conversion:
    """Write a maze in one of `TARGETS`, changing as little as will make it legal there.

    A maze that no such change would fit to the format raises MazeError, saying why.
    """
    require_choice("format", format, TARGETS)
    fitter = Fitter(maze, keeps_costs=format == "json")
    content = function_named(TARGETS[format].writer or "")(fitter)
    return Conversion(bytes(content), fitter.changes, fitter.maze)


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
    # The ring's right side becomes the line ends, and the rest of it is cut away.
    canvas[grid.stride - 1 :: grid.stride] = b"\n" * (grid.rows + 2)
    del canvas[:: grid.stride]
    return canvas[grid.cols + 1 : -grid.cols - 1].decode("ascii")


class Fitter:
    """Changes a maze, step by step, to fit a format. Each change adds a sentence to `changes`."""

    def __init__(self, maze: Maze, keeps_costs: bool) -> None:
        self.maze, self.grid = maze, grid_of(maze)
        self.changes: list[str] = []
        if maze.costs is not None and not keeps_costs:
            self.change("the costs are lost; only json keeps them", maze.start, maze.goals)

    def change(self, sentence: str, start: Cell | None, goals: Iterable[Cell]) -> None:
        self.changes.append(sentence)
        self.maze = Maze(self.grid, start, goals)

    def drop_contents(self) -> None:
        contents = self.grid.tiles.translate(None, bytes([WALL, FLOOR]))
        if contents:
            self.grid = self.grid._replace(tiles=self.grid.tiles.translate(IS_OPEN))
        monsters, ends = contents.count(MONSTER), (self.maze.start, self.maze.goals)
        if treasures := len(contents) - monsters:
            self.change(f"the treasure is lost, from {counted(treasures, 'cell')}", *ends)
        if monsters:
            verb = "is" if monsters == 1 else "are"
            self.change(f"{counted(monsters, 'monster')} {verb} lost", *ends)

    def drop_goals(self, goals: Sequence[Cell], reason: str = "") -> None:
        if goals:
            which = f"the goal {goals[0]} is" if len(goals) == 1 else f"the {len(goals)} goals are"
            self.change(f"{which} lost{reason}", self.maze.start, {*self.maze.goals} - {*goals})

    def keep_only_walls(self) -> None:
        self.drop_contents()
        if self.maze.start:
            self.change(f"the start {self.maze.start} is lost", None, self.maze.goals)
        self.drop_goals(self.maze.goals)

    def make_floor(self, cell: Cell, sentence: str, goals: Iterable[Cell] = ()) -> None:
        tiles = bytearray(self.grid.tiles)
        tiles[self.grid.index_of(cell)] = FLOOR
        self.grid = self.grid._replace(tiles=bytes(tiles))
        self.change(sentence, self.maze.start, goals)

    def close_border(self, keep_top: bool = False) -> None:
        """Add a wall outside each open side. Walling up the gaps would change the distances."""
        grid, gaps = self.grid, self.grid.border_gaps()
        rows, cols = {row for row, _ in gaps}, {col for _, col in gaps}
        top, left = int(0 in rows and not keep_top), int(0 in cols)
        bottom, right = grid.rows - 1 in rows, grid.cols - 1 in cols
        sides = {"top": top, "bottom": bottom, "left": left, "right": right}
        if where := ", ".join(filter(sides.get, sides)):
            height, width = grid.rows + top + bottom, grid.cols + left + right
            # A Grid is stored with a ring of wall round it, which supplies the new walls.
            firsts = (grid.index_of((row - top, -left)) for row in range(height))
            tiles = b"".join(grid.tiles[first : first + width] for first in firsts)
            self.grid = Grid.from_tiles(height, width, tiles)
            ends = (start_of(self.maze), *self.maze.goals)
            start, *goals = (Cell(row + top, col + left) for row, col in ends)
            moved = f", so cell 0,0 becomes {top},{left}" if top or left else ""
            self.change(f"a wall is added ({where}){moved}", start, goals)


def write_bricks(fitter: Fitter) -> bytes:
    """The goal of this format is its exit, the one gap in the top wall."""
    fitter.drop_contents()
    maze, start = fitter.maze, start_of(fitter.maze)
    top_gaps = [gap for gap in fitter.grid.border_gaps() if gap.row == 0]
    if len(top_gaps) == 1 and start not in top_gaps:
        fitter.drop_goals([goal for goal in maze.goals if goal not in top_gaps])
        if not fitter.maze.goals:
            fitter.change(f"the goal is now the exit at {top_gaps[0]}", start, top_gaps)
        fitter.close_border(keep_top=True)
    else:
        top = 0 if top_gaps else 1  # the row that will lie under the top wall
        if not (doors := [col for col in range(maze.cols) if fitter.grid.tile((top, col))]):
            raise MazeError("the bricks format needs an exit, but no floor touches the top wall")
        kept = [goal for goal in maze.goals if goal.row == top][:1]
        fitter.drop_goals([goal for goal in maze.goals if goal not in kept])
        fitter.close_border()
        door = Cell(0, (kept[0].col if kept else doors[0]) + start_of(fitter.maze).col - start.col)
        role = "the goal moves one step north, to" if kept else "the goal is now"
        fitter.make_floor(door, f"{role} a new exit at {door}", [door])
    return draw(fitter.maze, FORMATS["bricks"].glyphs).encode()


def write_goal(fitter: Fitter) -> bytes:
    fitter.drop_contents()
    if (start := start_of(fitter.maze)) in fitter.maze.goals:
        fitter.drop_goals([start], ", since the start is on it")
    elif not fitter.maze.goals:
        fitter.changes.append("no goal is marked, since the maze has none")
    fitter.close_border()
    return draw(fitter.maze, FORMATS["goal"].glyphs).encode()


def write_treasure(fitter: Fitter) -> bytes:
    fitter.drop_goals(fitter.maze.goals)
    grid, start = fitter.grid, start_of(fitter.maze)
    if grid.tile(start) in TREASURES:
        fitter.make_floor(start, f"the treasure under the start {start} is lost")
    for cell in (grid.cell_at(grid.index_of(start) + offset) for offset in (0, *grid.offsets)):
        if grid.tile(cell) == MONSTER:
            fitter.make_floor(cell, f"the monster at {cell} is lost, as too near the start")
    fitter.close_border()
    maze = fitter.maze
    return f"{maze.rows} {maze.cols}\n{draw(maze, FORMATS['treasure'].glyphs)}".encode()


def write_numbers(fitter: Fitter) -> bytes:
    from mazekit.formats.evidence import read_symbols
    from mazekit.formats.parsed import Request
    from mazekit.formats.symbols import SymbolGrid

    fitter.keep_only_walls()
    grid, digits = fitter.grid, draw(fitter.maze, Glyphs({WALL: "1"}, "0")).replace("\n", "")
    text = bytearray(b"0," * (grid.cols - 1) + b"0\n") * grid.rows
    text[::2] = digits.encode()
    # A border of floor round corridors of wall would be read the other way round, or refused.
    with suppress(MazeError):
        if read_symbols(SymbolGrid(digits, grid.cols), Request()).format == "numbers":
            return bytes(text)
    return b"# 1 = wall\n" + text
