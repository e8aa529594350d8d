"""Thin walls: lines through the centres of the wall cells, so that any maze can have them."""

import re
from collections.abc import Iterator

from mazekit.grid import IS_OPEN, byte_table, find_all
from mazekit.maze import grid_of
from mazekit.render.canvas import Box, Canvas, PlacedIcon
from mazekit.render.icons import Polygon
from mazekit.render.palette import IS_WALL, STYLES, CellKind

_RUN = re.compile(rb"\x01+")
# The open cells among four that meet at a corner, as bits in reading order.
_WALLS_FALL, _WALLS_RISE = 0b0110, 0b1001


def wall_lines(canvas: Canvas) -> Iterator[Box | PlacedIcon]:
    """Draw the walls that an explorer has not seen first, so that the others go over them."""
    background = canvas.scene.background
    width = max(round(canvas.board.cell_side / 6), 2 if canvas.board.cell_side > 5 else 1)
    if CellKind.UNSEEN_WALL in background:
        is_wall = background.translate(IS_WALL)
        yield from _straight(canvas, is_wall, width, STYLES[CellKind.UNSEEN_WALL].colour)
    is_wall = background.translate(byte_table({CellKind.WALL: 1}))
    yield from _straight(canvas, is_wall, width, STYLES[CellKind.WALL].colour)
    yield from _slanted(canvas, width)


def _straight(canvas: Canvas, is_wall: bytes, width: int, colour: str) -> Iterator[Box]:
    """Draw each run of wall along a row or a column. A wall cell on its own becomes a dot."""
    maze, side = canvas.scene.maze, canvas.board.cell_side
    left, top = (edge + (side - width) // 2 for edge in (canvas.left, canvas.top))
    for row in range(maze.rows):
        for run in _RUN.finditer(is_wall[row * maze.cols : (row + 1) * maze.cols]):
            length = (len(run[0]) - 1) * side + width
            yield Box(left + run.start() * side, top + row * side, length, width, colour)
    for col in range(maze.cols):
        for run in _RUN.finditer(is_wall[col :: maze.cols]):
            if len(run[0]) > 1:
                length = (len(run[0]) - 1) * side + width
                yield Box(left + col * side, top + run.start() * side, width, length, colour)


def _slanted(canvas: Canvas, width: int) -> Iterator[PlacedIcon]:
    """Join walls that touch only at a corner, or there would seem to be a way between them."""
    grid, side = grid_of(canvas.scene.maze), canvas.board.cell_side
    is_open = int.from_bytes(grid.tiles.translate(IS_OPEN), "little")  # all cells in one operation
    offsets = (0, 1, grid.stride, grid.stride + 1)
    corners = sum(is_open >> 8 * offset << bit for bit, offset in enumerate(offsets))
    inner = 50 - 70 * width / side
    band = ((-50, -50), (-inner, -50), (50, inner), (50, 50), (inner, 50), (-50, -inner))
    for pattern, sign, wall_col in ((_WALLS_FALL, 1, 0), (_WALLS_RISE, -1, 1)):
        points = tuple((sign * x, y) for x, y in band)
        for index in find_all(corners.to_bytes(len(grid.tiles), "little"), pattern):
            row, col = grid.cell_at(index)
            colour = STYLES[canvas.scene.background[row * grid.cols + col + wall_col]].colour
            x, y = map(int, canvas.centre(row, col))
            yield PlacedIcon(x, y, side, (Polygon(points, colour),))
