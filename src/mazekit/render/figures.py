"""The shapes that go over the cells: lines, marks, numbers and pins."""

from collections.abc import Iterator

from mazekit.grid import find_all
from mazekit.render.canvas import Box, Canvas, Line, Shape, Stamp
from mazekit.render.icons import Disc, Label, icon
from mazekit.render.palette import GEMS, IS_INKED, IS_SHADE, LOOKS, CellKind, colours, text_on
from mazekit.render.scene import EAST, SOUTH, figure

_SMALLEST_WITH_DIGITS = 22
_SMALLEST_TEXT = 10


def figures(sheet: Canvas, pin_size: int) -> Iterator[Shape]:
    """Yield them from the bottom up. Each cell gets its own only if they are large, so few."""
    scene, board = sheet.scene, sheet.board
    if board.has_icons:
        yield from _grid_lines(sheet)
        for place in find_all(scene.smell, CellKind.SMELL):
            yield Stamp(*_corner(sheet, place), board.tile, icon(CellKind.SMELL))
        yield from _moves(sheet)
    if scene.route and scene.route.steps:
        yield Line(scene.route, _route_width(sheet, pin_size), LOOKS[CellKind.ROUTE].colour)
    if board.has_icons:
        yield from _marks(sheet)
        yield from _numbers(sheet)
    for cell, ink in scene.pins:
        size = max(board.tile, pin_size * 2 // 3 if ink == CellKind.MONSTER else pin_size)
        if board.has_icons:  # any larger, and it would hide its neighbours' icons
            size = min(size, board.tile * (2 if ink == CellKind.MONSTER else 3) // 2)
        x, y = sheet.centre(*cell)
        yield Stamp(round(x - size / 2), round(y - size / 2), size, icon(ink))


def _route_width(sheet: Canvas, pin_size: int) -> float:
    """Keep a route within its cells, unless it is so short that it would be hard to find."""
    maze, tile, route = sheet.scene.maze, sheet.board.tile, sheet.scene.route
    if sheet.board.has_icons:
        return 0.3 * tile
    is_sparse = route is not None and len(route.steps) < 10 * (maze.rows + maze.cols)
    return max(0.7 * tile, pin_size / 9 if is_sparse else 1)


def _corner(sheet: Canvas, place: int) -> tuple[int, int]:
    row, col = divmod(place, sheet.scene.maze.cols)
    return sheet.left + col * sheet.board.tile, sheet.top + row * sheet.board.tile


def _grid_lines(sheet: Canvas) -> Iterator[Box]:
    """Rule the floor, so that steps can be counted. The lines vanish against wall."""
    board, colour = sheet.board, LOOKS[CellKind.WALL].colour
    if board.tile >= _SMALLEST_WITH_DIGITS:
        for x in range(board.tile, board.width, board.tile):
            yield Box(sheet.left + x, sheet.top, 1, board.height, colour, 0.1)
        for y in range(board.tile, board.height, board.tile):
            yield Box(sheet.left, sheet.top + y, board.width, 1, colour, 0.1)


def _moves(sheet: Canvas) -> Iterator[Box]:
    links, tile, colour = sheet.scene.links, sheet.board.tile, LOOKS[CellKind.MOVE].colour
    inset = round(0.46 * tile - 0.4)
    width = tile - 2 * inset
    for place in find_all(links.translate(IS_INKED), 1):
        x, y = _corner(sheet, place)
        if links[place] & EAST:
            yield Box(x + inset, y + inset, tile + width, width, colour)
        if links[place] & SOUTH:
            yield Box(x + inset, y + inset, width, tile + width, colour)


def _marks(sheet: Canvas) -> Iterator[Stamp]:
    scene, tile = sheet.scene, sheet.board.tile
    for place in find_all(scene.marks.translate(IS_INKED), 1):
        ink = scene.marks[place]
        worth = str(scene.worth(place)) if ink in GEMS and tile >= _SMALLEST_WITH_DIGITS else ""
        yield Stamp(*_corner(sheet, place), tile, icon(ink, worth))


def _numbers(sheet: Canvas) -> Iterator[Label | Stamp]:
    scene, tile = sheet.scene, sheet.board.tile
    if not (scene.numbers and scene.scale) or tile < _SMALLEST_WITH_DIGITS:
        return
    digits = len(figure(int(scene.scale.top))) + 1.5 * (scene.numbers.values.format == "d")
    size = round(tile * min(0.42, 1.35 / digits))
    if size < _SMALLEST_TEXT:
        return
    pinned = {row * scene.maze.cols + col for (row, col), _ in scene.pins}
    for place in find_all(scene.ground.translate(IS_SHADE), 1):
        if not scene.marks[place] and place not in pinned and (text := scene.numbers.text(place)):
            fill = colours(scene.ramp)[scene.ground[place]]
            if scene.smell and scene.smell[place]:  # clear the stripes from behind the number
                yield Stamp(*_corner(sheet, place), tile, (Disc(0, 0, 34, fill),))
            yield Label(*sheet.centre(*divmod(place, scene.maze.cols)), text, size, text_on(fill))
