"""The three problems: how their mazes are read and written, and what our answers are."""

from contextlib import suppress

from mazekit.errors import MazeError, require_choice
from mazekit.exploration.explorer import require_explorable
from mazekit.formats.glyphs import draw
from mazekit.formats.reader import error_location, read
from mazekit.formats.table import distance_table
from mazekit.formats.writer import GLYPHS
from mazekit.grid import Cell
from mazekit.maze import Maze
from mazekit.monster import place_monster
from mazekit.search import Route, distances, shortest_path

FORMATS = {"monster": "treasure", "distances": "bricks", "path": "goal"}
PROBLEMS = tuple(FORMATS)


def read_maze(problem: str, maze_file: bytes) -> Maze:
    """Read a maze in the problem's own format, however it was saved, or raise MazeError."""
    require_choice("problem", problem, PROBLEMS)
    try:
        reading = read(maze_file, FORMATS[problem], None, None)
        if problem == "path":
            with error_location(None, reading.parsed):
                require_explorable(reading.maze)
    except MazeError:
        if (found := _format_of(maze_file)) not in (None, FORMATS[problem]):
            cause = f"this maze is in the {found} format, and {problem} takes {FORMATS[problem]}"
            raise MazeError(cause) from None
        raise
    return reading.maze


def _format_of(maze_file: bytes) -> str | None:
    with suppress(MazeError):
        return read(maze_file, None, None, None).format
    return None


def rows_of(problem: str, maze: Maze) -> list[str]:
    """Draw a maze in the characters of the problem's format."""
    return draw(maze, GLYPHS[FORMATS[problem]]).splitlines()


def file_of(problem: str, rows: list[str]) -> bytes:
    """Make the plain file that a submission reads."""
    header = [f"{len(rows)} {len(rows[0])}"] if problem == "monster" else []
    return "\n".join([*header, *rows, ""]).encode()


def answer_of(problem: str, maze: Maze) -> bytes:
    """Write one right output. It is empty where no cell is legal for a monster."""
    if problem == "distances":
        return b"".join(distance_table(maze, distances(maze)))
    if problem == "path":  # breadth-first's choice among ties is fixed, and A*'s may be tuned
        return route_output(shortest_path(maze, algorithm="bfs"))
    best = place_monster(maze)
    return b"" if best is None else placement_output(*best)


def placement_output(cell: Cell, collected: int) -> bytes:
    return b"%d %d\n%d\n" % (*cell, collected)


def route_output(route: Route | list[Cell] | None) -> bytes:
    return b"none\n" if route is None else b"".join(b"%d %d\n" % cell for cell in route)
