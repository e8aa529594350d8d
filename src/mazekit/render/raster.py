"""Drawing in pixels: PNG and GIF."""

import io
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, chain
from math import dist

from PIL import Image, ImageDraw

from mazekit.render.board import MOVING, STILL, blended
from mazekit.render.canvas import Box, Canvas, Line, Stamp, font
from mazekit.render.icons import Disc, Icon, Label, Polygon
from mazekit.render.layout import lay_out
from mazekit.render.palette import (
    FAINT_TEXT,
    PAPER,
    SHADES,
    TEXT,
    CellKind,
    Ramp,
    colours,
    mixed,
    rgb,
)
from mazekit.render.scene import Scene
from mazekit.search.route import STEPS

_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}
# Pillow draws shapes with hard edges. Drawing them larger and shrinking them smooths those.
_FINER = 4
_STEPS_AT_ONCE = 1 << 16
_FRAME_MS, _SLOWEST_FRAME_MS, _LAST_FRAME_MS, _PLAYING_MS = 80, 300, 3000, 6000


def png(scene: Scene) -> bytes:
    return encoded(picture(lay_out(scene, STILL)))


def gif(scenes: Iterable[Scene]) -> bytes:
    """Make an animation that rests on its last frame, and then repeats."""
    frames = [
        picture(lay_out(scene, MOVING)).quantize(
            palette=_shared_palette(scene.ramp), dither=Image.Dither.NONE
        )
        for scene in scenes
    ]
    pace = min(max(_PLAYING_MS // len(frames), _FRAME_MS), _SLOWEST_FRAME_MS) // 10 * 10
    durations = [*[pace] * (len(frames) - 1), _LAST_FRAME_MS]
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()


def picture(sheet: Canvas) -> Image.Image:
    image = Image.new("RGB", (sheet.width, sheet.height), PAPER)
    image.paste(board_picture(sheet), (sheet.left, sheet.top))
    pen = ImageDraw.Draw(image, "RGBA")
    for shape in sheet.shapes:
        match shape:
            case Box(x, y, width, height, colour, opacity):
                fill = (*rgb(colour), round(255 * opacity))
                pen.rectangle((x, y, x + width - 1, y + height - 1), fill)
            case Stamp(x, y, size, icon):
                image.paste(stamp := _stamp(icon, size), (x, y), stamp)
            case Label():
                _write(pen, shape)
            case Line():
                image.paste(shape.colour, (sheet.left, sheet.top), line_mask(sheet, shape))
    return image


def board_picture(sheet: Canvas) -> Image.Image:
    board = sheet.board
    width, height, pixels = blended(sheet.scene, sheet.layer(), board.block_rows, board.block_cols)
    blocks = Image.frombytes("RGB", (width, height), pixels)
    return blocks.resize((board.width, board.height), Image.Resampling.NEAREST)


def line_mask(sheet: Canvas, line: Line) -> Image.Image:
    """Draw a line in white on a black board."""
    board = sheet.board
    finer = 3 if board.tile >= 6 else 1
    mask = Image.new("L", (board.width * finer, board.height * finer))
    pen, width = ImageDraw.Draw(mask), int(line.width * finer) | 1  # odd, so that it is centred
    for points in _points(sheet, line, finer):
        pen.line(points, 255, width)
        if finer > 1:  # the cells are few, and large enough for corners to show
            reach = (width - 1) / 2
            for x, y in zip(points[::2], points[1::2], strict=True):
                pen.ellipse((x - reach, y - reach, x + reach, y + reach), 255)
    return mask.reduce(finer)


def encoded(image: Image.Image) -> bytes:
    file = io.BytesIO()
    is_large = image.width * image.height > 1 << 22
    image.save(file, "PNG", compress_level=3 if is_large else 6)
    return file.getvalue()


def _points(sheet: Canvas, line: Line, finer: int) -> Iterator[list[int]]:
    """Yield a line's x, y, x, y... piece by piece, with no Python loop over its steps."""
    start, steps = line.trail
    wide, tall = (finer * side for side in sheet.cell_size)
    across = {step: right * wide for step, (_, right) in enumerate(STEPS)}
    down = {step: down * tall for step, (down, _) in enumerate(STEPS)}
    x, y = (start.col + 0.5) * wide, (start.row + 0.5) * tall
    for first in range(0, len(steps), _STEPS_AT_ONCE):
        piece = steps[first : first + _STEPS_AT_ONCE]
        xs = accumulate(map(across.__getitem__, piece), initial=x)
        ys = accumulate(map(down.__getitem__, piece), initial=y)
        points = list(chain.from_iterable(zip(xs, ys, strict=True)))
        x, y = points[-2:]
        yield list(map(int, points))


def _write(pen: ImageDraw.ImageDraw, label: Label) -> None:
    place = (round(label.x), round(label.baseline))
    pen.text(place, label.text, label.colour, font(label.size), _ANCHORS[label.anchor])


@lru_cache(maxsize=256)
def _stamp(icon: Icon, size: int) -> Image.Image:
    image = Image.new("RGBA", (size * _FINER, size * _FINER))
    pen, unit = ImageDraw.Draw(image), size * _FINER / 100

    def at(x: float, y: float) -> tuple[float, float]:
        return (x + 50) * unit, (y + 50) * unit

    for shape in icon:
        match shape:
            case Polygon(points, colour):
                pen.polygon([at(*point) for point in points], colour)
            case Disc(x, y, radius, colour):
                right, bottom = at(x + radius, y + radius)
                pen.ellipse((*at(x - radius, y - radius), right - 1, bottom - 1), colour)
            case Label(x, y, text, height, colour):
                bold = round(0.025 * height * unit)
                place = at(x, shape.baseline)
                pen.text(place, text, colour, font(height * unit), "ms", stroke_width=bold)
    return image.reduce(_FINER)


@cache
def _shared_palette(ramp: Ramp) -> Image.Image:
    """Choose one palette for all frames, so that nothing flickers and each stores only its changes.

    It has the inks, and their blends with paper and wall for smooth edges and for blocks of cells.
    """
    inks = colours(ramp)
    chosen = list(map(rgb, dict.fromkeys([PAPER, TEXT, FAINT_TEXT, *inks.values()])))
    blends = [mixed(PAPER, TEXT, share / 20) for share in range(1, 20)]
    for share in (0.5, 0.25, 0.75):
        blends += (mixed(inks[ink], PAPER, share) for ink in CellKind)
        blends += (mixed(inks[ink], inks[CellKind.WALL], share) for ink in SHADES)
    for blend in map(rgb, blends):
        # Pillow's match is rough, and would take a near miss in place of an ink.
        if all(dist(blend, colour) > 10 for colour in chosen):
            chosen.append(blend)
    shared = Image.new("P", (1, 1))
    shared.putpalette(b"".join(chosen[:255]))  # the last is left to mark what did not change
    return shared
