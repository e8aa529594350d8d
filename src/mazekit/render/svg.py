"""Drawing as SVG."""

import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from itertools import groupby

from mazekit.render.board import STILL
from mazekit.render.canvas import Box, Canvas, Line, Shape, Stamp
from mazekit.render.icons import Disc, Icon, Label, Polygon
from mazekit.render.layout import lay_out
from mazekit.render.palette import PAPER, colours
from mazekit.render.raster import board_picture, encoded, line_mask
from mazekit.render.scene import Scene, figure
from mazekit.search.route import STEPS

# Past this, shapes would make a file that viewers choke on, so the board is an image inside it.
_MOST_CELLS_AS_SHAPES = 256 * 256
_RUN = re.compile(rb"(.)\1*", re.DOTALL)


def svg(scene: Scene) -> bytes:
    sheet = lay_out(scene, STILL)
    stamps = dict.fromkeys((s.icon, s.size) for s in sheet.shapes if isinstance(s, Stamp))
    names = {stamp: f"s{number}" for number, stamp in enumerate(stamps)}
    is_large = len(scene.ground) > _MOST_CELLS_AS_SHAPES or sheet.board.tile == 0
    shapes = [shape for shape in sheet.shapes if not (is_large and isinstance(shape, Line))]
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{sheet.width}" height="{sheet.height}" viewBox="0 0 {sheet.width} {sheet.height}" '
        'font-family="Helvetica, Arial, sans-serif" text-anchor="middle" role="img">',
        f"<title>{escape(scene.title)}</title><desc>{escape(scene.caption)}</desc><defs>",
        *(_definition(name, *stamp) for stamp, name in names.items()),
        f'</defs><rect width="{sheet.width}" height="{sheet.height}" fill="{PAPER}"/>',
        *([_board_as_image(sheet)] if is_large else _board_as_shapes(sheet)),
        *_elements(sheet, shapes, names),
        "</svg>\n",
    ]
    return "\n".join(parts).encode()


def _board_as_shapes(sheet: Canvas) -> Iterator[str]:
    """Draw each run of one ink as a stroke a cell wide, which takes the fewest bytes."""
    layer, cols = sheet.layer(), sheet.scene.maze.cols
    strokes: dict[int, list[str]] = defaultdict(list)
    pens: dict[int, tuple[int, int]] = {}  # where each ink's last stroke ended
    for row, first in enumerate(range(0, len(layer), cols)):
        for run in _RUN.finditer(layer[first : first + cols]):
            ink, (x, y) = run[0][0], pens.get(run[0][0], (0, 0))
            strokes[ink].append(f"m{run.start() - x} {row - y}h{len(run[0])}")
            pens[ink] = run.end(), row
    yield f'<g transform="{_in_cells(sheet, 0)}" fill="none" shape-rendering="crispEdges">'
    for ink, path in strokes.items():
        yield f'<path stroke="{colours(sheet.scene.ramp)[ink]}" d="{"".join(path)}"/>'
    yield "</g>"


def _board_as_image(sheet: Canvas) -> str:
    image = board_picture(sheet)
    for line in (shape for shape in sheet.shapes if isinstance(shape, Line)):
        image.paste(line.colour, (0, 0), line_mask(sheet, line))
    return (
        f'<image x="{sheet.left}" y="{sheet.top}" width="{image.width}" height="{image.height}" '
        f'xlink:href="data:image/png;base64,{b64encode(encoded(image)).decode()}"/>'
    )


def _in_cells(sheet: Canvas, across: float) -> str:
    """Measure in cells, from the middle of the top row and `across` the first column."""
    wide, tall = sheet.cell_size
    return f"matrix({wide:g} 0 0 {tall:g} {sheet.left + across * wide:g} {sheet.top + tall / 2:g})"


def _elements(
    sheet: Canvas, shapes: list[Shape], names: dict[tuple[Icon, int], str]
) -> Iterator[str]:
    for paint, group in groupby(shapes, lambda s: s[4:] if isinstance(s, Box) else None):
        if paint:
            yield _boxes([shape for shape in group if isinstance(shape, Box)])
            continue
        for shape in group:
            match shape:
                case Stamp(x, y, size, icon):
                    yield f'<use xlink:href="#{names[icon, size]}" x="{x}" y="{y}"/>'
                case Label():
                    yield _text(shape)
                case Line():
                    yield _line(sheet, shape)


def _boxes(boxes: list[Box]) -> str:
    """Join boxes of one colour into one path."""
    path = "".join(f"M{x} {y}h{width}v{height}h-{width}z" for x, y, width, height, *_ in boxes)
    opacity = f' opacity="{boxes[0].opacity}"' if boxes[0].opacity < 1 else ""
    return f'<path fill="{boxes[0].colour}"{opacity} shape-rendering="crispEdges" d="{path}"/>'


def _line(sheet: Canvas, line: Line) -> str:
    start, steps = line.trail
    legs = []
    for run in _RUN.finditer(steps):
        down, right = (len(run[0]) * part for part in STEPS[run[0][0]])
        legs.append(f"l{right} {down}" if down and right else f"v{down}" if down else f"h{right}")
    return (
        f'<path transform="{_in_cells(sheet, 0.5)}" fill="none" stroke="{line.colour}" '
        f'stroke-width="{figure(line.width / min(sheet.cell_size))}" stroke-linecap="round" '
        f'stroke-linejoin="round" d="M{start.col} {start.row}{"".join(legs)}"/>'
    )


def _text(label: Label) -> str:
    anchor = "" if label.anchor == "middle" else f' text-anchor="{label.anchor}"'
    return (
        f'<text x="{figure(label.x)}" y="{figure(label.baseline)}" font-size="{figure(label.size)}"'
        f' fill="{label.colour}"{anchor}>{escape(label.text)}</text>'
    )


def _definition(name: str, icon: Icon, size: int) -> str:
    parts = []
    for shape in icon:
        match shape:
            case Polygon(points, colour):
                corners = " ".join(f"{figure(x)},{figure(y)}" for x, y in points)
                parts.append(f'<polygon points="{corners}" fill="{colour}"/>')
            case Disc(x, y, radius, colour):
                parts.append(f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{colour}"/>')
            case Label():
                parts.append(_text(shape))
    transform = f"scale({size / 100:g}) translate(50 50)"
    return f'<g id="{name}" transform="{transform}" font-weight="bold">{"".join(parts)}</g>'
