"""A maze as the editor holds it: a character for each tile, and its ends as indexes of cells."""

from typing import Any

from mazekit.errors import MazeError
from mazekit.grid import FLOOR, MONSTER, TREASURES, WALL, Grid
from mazekit.maze import Maze, grid_of

VERSION = 1  # browsers keep documents, so a later release must go on reading this one
MOST_CELLS = 512 * 512

_TILES = bytes([WALL, FLOOR, *TREASURES, MONSTER])
_CHARACTERS = b"#.123456789m"


def require_editable_size(rows: int, cols: int) -> None:
    if rows * cols > MOST_CELLS:
        raise MazeError(
            f"a {rows}x{cols} maze is too large for the playground, which takes {MOST_CELLS:,} "
            "cells (512x512); mazekit show draws larger ones"
        )


def document_of(maze: Maze, name: str) -> dict[str, Any]:
    require_editable_size(maze.rows, maze.cols)
    grid = grid_of(maze)
    tiles = b"".join(grid.without_ring(grid.tiles))
    return {
        "version": VERSION,
        "name": name,
        "rows": maze.rows,
        "cols": maze.cols,
        "tiles": tiles.translate(bytes.maketrans(_TILES, _CHARACTERS)).decode(),
        "starts": [maze.start.row * maze.cols + maze.start.col] if maze.start else [],
        "goals": [row * maze.cols + col for row, col in maze.goals],
    }


def maze_of(document: object) -> Maze:
    match document:
        case {
            "version": 1,
            "rows": int(rows),
            "cols": int(cols),
            "tiles": str(text),
            "starts": [] | [int()] as starts,
            "goals": list(goals),
        } if set(text) <= set(_CHARACTERS.decode()) and all(type(x) is int for x in goals):
            require_editable_size(rows, cols)
            tiles = text.encode().translate(bytes.maketrans(_CHARACTERS, _TILES))
            grid = Grid.from_tiles(rows, cols, tiles)
            start = divmod(starts[0], cols) if starts else None
            return Maze(grid, start, [divmod(goal, cols) for goal in goals])
    raise MazeError("the request holds no maze that this version of the playground reads")
