"""Drawing in characters, with colour or without."""

from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from mazekit.grid import find_all
from mazekit.render.board import blended
from mazekit.render.palette import (
    FIRST_SHADE,
    GEMS,
    IS_INKED,
    IS_SHADE,
    LAST_SHADE,
    LOOKS,
    SHADES,
    CellKind,
    colours,
    rgb,
    text_on,
)
from mazekit.render.scene import Scale, Scene, coat, figure
from mazekit.search.route import STEPS

Tile: TypeAlias = tuple[str, str]  # a cell's characters and its colour
_TEXT, _COLOUR = itemgetter(0), itemgetter(1)

_RESET, _NO_BACKGROUND = "\x1b[0m", "\x1b[49m"
_BETWEEN_LEVELS = (48, 115, 155, 195, 235)  # of 0, 95, 135, 175, 215 and 255
_BANDS = 10  # of shades, when a digit has to stand for them


class Screen(NamedTuple):
    """What the output can show. `colours` is 0, 256 or 2**24."""

    width: int = 80
    colours: int = 0
    has_blocks: bool = True  # the characters, which ASCII lacks


def lines(scene: Scene, screen: Screen) -> Iterator[str]:
    """Yield the title, the maze and the legend. A cell is two characters, so it looks square."""
    yield scene.title
    if scene.caption:
        yield scene.caption
    if screen.colours and screen.has_blocks and 2 * scene.maze.cols > screen.width:
        yield from _miniature(scene, screen)
        return
    width = 2 if screen.colours else _plain_width(scene, screen)
    for tiles in _rows(scene, screen, width):
        yield _coloured(tiles, screen) if screen.colours else "".join(map(_TEXT, tiles)).rstrip()
    yield from _legend(scene, screen, width)


def _rows(scene: Scene, screen: Screen, width: int) -> Iterator[list[Tile]]:
    """Style most tiles up by their ground, and work out only those that have more to show."""
    marks, cols = _marks(scene), scene.maze.cols
    is_numbered = not screen.colours and scene.scale and _is_exact(scene.scale, width)
    special = bytearray(scene.ground.translate(IS_SHADE) if is_numbered else len(marks))
    for layer in filter(None, (marks, scene.smell)):
        coat(special, layer.translate(IS_INKED), [0])
    bare = {ink: _bare_tile(scene, ink, screen, width) for ink in colours(scene.ramp)}
    for first in range(0, len(marks), cols):
        tiles = list(map(bare.__getitem__, scene.ground[first : first + cols]))
        for col in find_all(special[first : first + cols], 1):
            tiles[col] = _tile(scene, marks[first + col], first + col, screen, width)
        yield tiles


def _marks(scene: Scene) -> bytes:
    """Put the route and the pins among the marks, since a character cell shows only one thing."""
    marks, cols = bytearray(scene.marks), scene.maze.cols
    if scene.route:
        place = scene.route.start.row * cols + scene.route.start.col
        for step in scene.route.steps:
            down, right = STEPS[step]
            place += down * cols + right
            if marks[place] != CellKind.GOAL:
                marks[place] = CellKind.ROUTE
    for (row, col), ink in scene.pins:
        marks[row * cols + col] = ink
    return bytes(marks)


def _plain_width(scene: Scene, screen: Screen) -> int:
    """Widen the cells to hold exact numbers, if the maze then still fits."""
    if not (scene.numbers and scene.scale):
        return 2
    width = len(figure(int(scene.scale.top))) + (3 if scene.numbers.values.format == "d" else 1)
    return width if width * scene.maze.cols <= screen.width else 2


def _is_exact(scale: Scale, width: int) -> bool:
    return width > len(figure(scale.top, decimals=1))


def _bare_tile(scene: Scene, ground: int, screen: Screen, width: int) -> Tile:
    if screen.colours:
        return "  ", colours(scene.ramp)[ground]
    if ground not in SHADES:
        return _widened(LOOKS[ground].glyph, width), ""
    if not scene.numbers:
        return LOOKS[CellKind.MOVE].glyph, ""
    tenths = (ground - FIRST_SHADE - 1) * _BANDS // (LAST_SHADE - FIRST_SHADE)
    return ("" if ground == FIRST_SHADE else str(tenths)).rjust(width), ""


def _tile(scene: Scene, mark: int, place: int, screen: Screen, width: int) -> Tile:
    ground, palette = scene.ground[place], colours(scene.ramp)
    if mark:
        glyph = LOOKS[mark].glyph
        glyph = glyph[0] + str(scene.worth(place)) if mark in GEMS else glyph
        return _widened(glyph, width), palette[ground if mark == CellKind.JUMP else mark]
    text = _bare_tile(scene, ground, screen, width)[0].strip()
    if text and scene.numbers and scene.scale and _is_exact(scene.scale, width):
        text = scene.numbers.text(place)
    if scene.smell and scene.smell[place]:
        colour = palette[ground if ground > FIRST_SHADE else CellKind.SMELL]
        return f"~{text or '~'}".rjust(width), colour
    return text.rjust(width), ""


def _widened(glyph: str, width: int) -> str:
    """Stretch wall across a cell that is wide enough for numbers, and align the rest like them."""
    if width == 2:
        return glyph
    return glyph[0] * width if glyph[0] == glyph[1] else glyph.strip().rjust(width)


def _miniature(scene: Scene, screen: Screen) -> Iterator[str]:
    """Fit a wide maze to the screen, with two square dots to a character."""
    cols = scene.maze.cols
    block = -(-cols // screen.width)
    scene = scene.faded() if block > 1 and scene.fades_walls else scene
    width, height, blend = blended(scene, scene.flattened(), block, block)
    dots = ["#" + blend[first : first + 3].hex() for first in range(0, len(blend), 3)]
    route = (divmod(place, cols) for place in find_all(_marks(scene), CellKind.ROUTE))
    for row, col in route:  # it would be lost in a blend
        dots[row // block * width + col // block] = LOOKS[CellKind.ROUTE].colour
    letters = {(row // block // 2, col // block): ink for (row, col), ink in scene.pins}
    codes = [_code(dot, 48 if place // width % 2 else 38, screen) for place, dot in enumerate(dots)]
    codes += [_NO_BACKGROUND] * (height % 2 * width)
    for line, first in enumerate(range(0, len(codes), 2 * width)):
        pens = [(codes[place] + codes[place + width], "▀") for place in range(first, first + width)]
        for col, ink in ((col, ink) for (row, col), ink in letters.items() if row == line):
            pens[col] = _pen(LOOKS[ink].colour, screen), LOOKS[ink].glyph[0]
        yield "".join(pen + mark * len(list(run)) for (pen, mark), run in groupby(pens)) + _RESET
    yield from _legend(scene, screen, 0)
    if block > 1:
        yield f"Each dot is {block} x {block} cells. For more detail, give -o maze.png."


def _legend(scene: Scene, screen: Screen, width: int) -> Iterator[str]:
    """Wrap the keys to the screen. `width` is that of a cell, or 0 if cells are only dots."""
    line, used, pinned = "", 0, {ink for _, ink in scene.pins}
    for ink in scene.keys:
        name, colour, glyph = LOOKS[ink]
        if screen.colours and (ink == CellKind.MOVE or (ink == CellKind.JUMP and not width)):
            continue
        if screen.colours:
            colour = colours(scene.ramp)[FIRST_SHADE] if ink == CellKind.JUMP else colour
            is_blank = ink >= CellKind.REACHED or not (width or ink in pinned)
            sample = _coloured([("  " if is_blank else glyph, colour)], screen)
        elif not (sample := glyph.strip()):
            continue
        length = (2 if screen.colours else len(sample)) + 1 + len(name)
        if used and used + length > screen.width:
            yield line.rstrip()
            line, used = "", 0
        name = "stood on" if ink == CellKind.MOVE else name
        line, used = f"{line}{sample} {name}   ", used + length + 3
    yield line.rstrip()
    if scene.scale and (screen.colours or scene.numbers):
        yield _scale(scene.scale, screen, width)


def _scale(scale: Scale, screen: Screen, width: int) -> str:
    top = figure(scale.top)
    if screen.colours:
        shades = [(" ", colours(scale.ramp)[ink]) for ink in SHADES[:: 2 if scale.top else 99]]
        return f"{scale.name}: 0 {_coloured(shades, screen)} {top}"
    if _is_exact(scale, width):
        return f"Numbers: {scale.name}"
    return f"Digits: {scale.name}, in tenths of the greatest, {top}"


def _coloured(tiles: list[Tile], screen: Screen) -> str:
    runs = groupby(tiles, _COLOUR)
    return "".join(_pen(colour, screen) + "".join(map(_TEXT, run)) for colour, run in runs) + _RESET


@lru_cache(maxsize=256)
def _pen(colour: str, screen: Screen) -> str:
    return _code(colour, 48, screen) + _code(text_on(colour), 38, screen)


@lru_cache(maxsize=4096)
def _code(colour: str, plane: int, screen: Screen) -> str:
    """Set the colour of the text (plane 38) or of what is behind it (48)."""
    red, green, blue = rgb(colour)
    if screen.colours > 256:
        return f"\x1b[{plane};2;{red};{green};{blue}m"
    # The nearest in the 256 colours' cube, or among their greys if the colour is nearly one.
    if max(red, green, blue) - min(red, green, blue) < 20 and green < 240:
        return f"\x1b[{plane};5;{232 + min(max(green - 3, 0) // 10, 23)}m"
    red, green, blue = (bisect(_BETWEEN_LEVELS, part) for part in (red, green, blue))
    return f"\x1b[{plane};5;{16 + 36 * red + 6 * green + blue}m"
