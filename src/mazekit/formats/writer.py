"""From a Maze to the text of a course format."""

from mazekit.errors import MazeError, require_choice
from mazekit.formats import bricks, goal, treasure
from mazekit.formats.glyphs import draw
from mazekit.grid import FLOOR, WALL
from mazekit.maze import Maze, grid_of, start_of

GLYPHS = {"bricks": bricks.GLYPHS, "goal": goal.GLYPHS, "treasure": treasure.GLYPHS}


def dumps(maze: Maze, format: str) -> str:
    """Write a maze as "bricks", "goal" or "treasure" text, which `parse` reads back equal.

    A maze that the format cannot hold whole raises MazeError, saying why.

    >>> from mazekit import parse
    >>> print(dumps(parse("#####\\n#p3.#\\n#####"), "treasure"), end="")
    3 5
    #####
    #p3.#
    #####
    """
    require_choice("format", format, GLYPHS)
    start_of(maze)
    if fault := _misfit(maze, format):
        raise MazeError(f"the {format} format cannot hold this maze: {fault}")
    header = f"{maze.rows} {maze.cols}\n" if format == "treasure" else ""
    return header + draw(maze, GLYPHS[format])


def _misfit(maze: Maze, format: str) -> str | None:
    grid = grid_of(maze)
    gaps = grid.border_gaps()
    if format == "bricks":
        if len(maze.goals) != 1 or maze.goals[0].row or not 0 < maze.goals[0].col < maze.cols - 1:
            return "its goal must be one gap in the top wall"
        gaps.remove(maze.goals[0])
    if gaps or maze.rows < 3:
        return f"its border is open at {(gaps or maze.goals)[0]}"
    if maze.start in maze.goals:
        return "its start is also its goal"
    if format != "treasure":
        is_plain = not grid.tiles.translate(None, bytes([WALL, FLOOR]))
        return None if is_plain else "it has treasure or monsters"
    if maze.goals:
        return "it has a goal"
    treasure.check(maze)
    return None if grid.tile(start_of(maze)) == FLOOR else "its start is on treasure"
