"""From a scene to a sheet: a title, the board between its rulers, and a legend."""

from collections.abc import Iterator
from itertools import count

from mazekit.render.board import Room, fit_board
from mazekit.render.canvas import Box, Canvas, Shape, Stamp, text_width
from mazekit.render.figures import figures
from mazekit.render.icons import Label, swatch
from mazekit.render.palette import FAINT_TEXT, FIRST_SHADE, LOOKS, SHADES, TEXT, CellKind, colours
from mazekit.render.scene import Scale, Scene, figure

# Lengths are in ems: the size of the legend's text, which grows with the board.
_TITLE, _RULER, _KEY_ROW, _NARROWEST, _PIN = 1.5, 0.7, 1.9, 30, 1.5


def lay_out(scene: Scene, room: Room) -> Canvas:
    board = fit_board(scene.maze.rows, scene.maze.cols, room)
    scene = scene.faded() if scene.fades_walls and not board.has_icons else scene
    em = max(20, board.width // 56, board.height // 56)
    margin = max(2 * em, text_width(str(scene.maze.rows), _RULER * em) + round(1.6 * em))
    headings = (text_width(scene.title, _TITLE * em), text_width(scene.caption, em))
    inner = max(board.width, _NARROWEST * em, *headings)
    top = round(em * (6.1 if scene.caption else 4.6))
    sheet = Canvas(scene, board, margin, top)

    legend, bottom = _legend(sheet, top + board.height + round(1.6 * em), inner, em)
    shapes = (
        Label(margin, 1.9 * em, scene.title, _TITLE * em, TEXT, "start"),
        Label(margin, 3.55 * em, scene.progress or scene.caption, em, FAINT_TEXT, "start"),
        *_frame(sheet),
        *_rulers(sheet, em),
        *figures(sheet, round(_PIN * em)),
        *legend,
    )
    return sheet._replace(width=inner + 2 * margin, height=bottom, shapes=shapes)


def _frame(sheet: Canvas) -> Iterator[Box]:
    """Outline the board, for a maze with no border of its own."""
    x, y, width, height = sheet.left - 1, sheet.top - 1, sheet.board.width, sheet.board.height
    for side in (0, 1):
        yield Box(x, y + side * (height + 1), width + 2, 1, FAINT_TEXT)
        yield Box(x + side * (width + 1), y, 1, height + 2, FAINT_TEXT)


def _rulers(sheet: Canvas, em: int) -> Iterator[Label]:
    maze, (wide, tall), size = sheet.scene.maze, sheet.cell_size, _RULER * em
    gap = em * (0.45 if sheet.board.has_icons else 0.85)  # a pin can overhang small cells
    for col in range(0, maze.cols, _round_step((text_width(str(maze.cols), size) + em) / wide)):
        yield Label(sheet.centre(0, col)[0], sheet.top - gap - size / 3, str(col), size, FAINT_TEXT)
    for row in range(0, maze.rows, _round_step(1.8 * em / tall)):
        y = sheet.centre(row, 0)[1]
        yield Label(sheet.left - gap, y, str(row), size, FAINT_TEXT, "end")


def _round_step(least: float) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 5))
    return int(next(step for step in steps if step >= least))


def _legend(sheet: Canvas, y: int, width: int, em: int) -> tuple[list[Shape], int]:
    """Set the keys in rows from `y` down, and then the scale. Return them with the sheet's end."""
    scene, has_icons = sheet.scene, sheet.board.has_icons
    pinned = {CellKind.EXPLORER, *(ink for _, ink in scene.pins)}
    shapes: list[Shape] = []
    x, size = 0, round(1.3 * em)
    for ink in scene.keys:
        if ink in (CellKind.MOVE, CellKind.JUMP) and not has_icons:
            continue
        name = LOOKS[ink].name
        length = size + em // 3 + text_width(name, em)
        if x + length > width:
            x, y = 0, y + round(_KEY_ROW * em)
        left = sheet.left + x
        shapes.append(Stamp(left, y - size // 2, size, swatch(ink, has_icons or ink in pinned)))
        shapes.append(Label(left + size + em // 3, y, name, em, TEXT, "start"))
        x += length + em
    if scene.scale:
        words = text_width(scene.scale.name + figure(scene.scale.top), em)
        if x + em + words + 2 * em + len(SHADES) * (em // 4) > width:
            x, y = -em, y + round(_KEY_ROW * em)
        shapes += _scale(scene.scale, sheet.left + x + em, y, em)
    return shapes, y + round(1.7 * em)


def _scale(scale: Scale, x: int, y: int, em: int) -> Iterator[Shape]:
    yield Label(x, y, scale.name, em, TEXT, "start")
    x += text_width(scale.name, em) + em
    yield Label(x, y, "0", em, FAINT_TEXT)
    x += 2 * em // 3
    band = em // 4 if scale.top else em
    for ink in SHADES if scale.top else [FIRST_SHADE]:
        yield Box(x, y - em // 2, band, em, colours(scale.ramp)[ink])
        x += band
    if scale.top:
        yield Label(x + em // 3, y, figure(scale.top), em, FAINT_TEXT, "start")
