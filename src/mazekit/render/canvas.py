"""A picture as shapes, measured in pixels from its top left. The board is the maze's part of it."""

from functools import lru_cache
from math import ceil
from typing import TYPE_CHECKING, NamedTuple, Self, TypeAlias

from mazekit._kernels.output.paint import fill_quarters
from mazekit.render.icons import Icon, Label
from mazekit.render.palette import IS_WALL, CellKind
from mazekit.render.scene import Polyline, Scene

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont, ImageFont

# In pixels: four sides of a cell, and the short side of a board.
_LARGEST_CELL, _SMALLEST_WITH_DIGITS, _SMALLEST_WITH_ICONS, _SMALLEST_WITH_LINES = 72, 22, 14, 4
_THINNEST_BOARD = 96


class SizeLimit(NamedTuple):
    """The pixels that a board's long side should stay within, and those that it must."""

    soft: int
    hard: int


STILL_SIZE = SizeLimit(1400, 4096)
NOTEBOOK_SIZE = SizeLimit(1400, 1400)
ANIMATION_SIZE = SizeLimit(840, 1024)


class Board(NamedTuple):
    """A maze's size in pixels. One too large for its limit has a block of cells to each pixel."""

    width: int
    height: int
    cell_side: int  # pixels to the side of a cell, or 0 if there are blocks
    block_rows: int = 1
    block_cols: int = 1

    @property
    def has_icons(self) -> bool:
        return self.cell_side >= _SMALLEST_WITH_ICONS

    @property
    def has_digits(self) -> bool:
        return self.cell_side >= _SMALLEST_WITH_DIGITS

    @property
    def fits_thin_walls(self) -> bool:
        return self.cell_side >= _SMALLEST_WITH_LINES

    @classmethod
    def fitting(cls, rows: int, cols: int, limit: SizeLimit) -> Self:
        """Make cells square and a whole number of pixels, but stretch a very thin maze."""
        longest = max(rows, cols)
        cell_side = min(limit.soft // longest, _LARGEST_CELL)
        cell_side = max(cell_side, min(4, limit.hard // longest, 2 * limit.soft // longest))
        if cell_side >= 4:
            return cls(cols * cell_side, rows * cell_side, cell_side)
        block = ceil(longest / limit.hard)
        height, block_rows = _fit_side(rows, cell_side or 1, block)
        width, block_cols = _fit_side(cols, cell_side or 1, block)
        return cls(width, height, cell_side or int(block == 1), block_rows, block_cols)


def _fit_side(cells: int, cell_side: int, block: int) -> tuple[int, int]:
    """Give the pixels along one side of the board, and the cells to a block along it."""
    block = max(1, min(block, cells // _THINNEST_BOARD))
    blocks = ceil(cells / block)
    return blocks * max(cell_side, _THINNEST_BOARD // blocks), block


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    colour: str
    opacity: float = 1


class PlacedIcon(NamedTuple):
    """An icon, by its top left corner."""

    x: int
    y: int
    size: int
    icon: Icon


class Line(NamedTuple):
    polyline: Polyline
    width: float
    colour: str


Shape: TypeAlias = Box | PlacedIcon | Label | Line


class Canvas(NamedTuple):
    """The scene's cells fill the board, whose corner is at `left`, `top`. `shapes` go over them."""

    scene: Scene
    board: Board
    left: int
    top: int
    width: int = 0
    height: int = 0
    shapes: tuple[Shape, ...] = ()

    @property
    def cell_size(self) -> tuple[float, float]:
        return self.board.width / self.scene.maze.cols, self.board.height / self.scene.maze.rows

    def centre(self, row: int, col: int) -> tuple[float, float]:
        wide, tall = self.cell_size
        return self.left + (col + 0.5) * wide, self.top + (row + 0.5) * tall

    @property
    def has_thin_walls(self) -> bool:
        return self.scene.appearance.has_thin_walls and self.board.fits_thin_walls

    @property
    def parts(self) -> int:
        """The number of values in `layer()` along the side of one cell."""
        return 2 if self.has_thin_walls else 1

    def layer(self) -> bytes:
        """Give the kinds that fill the cells, or the quarters of cells if walls are thin."""
        scene, maze = self.scene, self.scene.maze
        layer = scene.background if self.board.has_icons else scene.flattened()
        if scene.appearance.is_bare:
            layer = layer.replace(bytes([CellKind.FLOOR]), bytes([CellKind.BLANK]))
        if not self.has_thin_walls:
            return layer
        if len(layer) != maze.rows * maze.cols:  # the kernel runs unchecked
            raise ValueError(f"{len(layer)} values do not fit {maze}")
        quarters = bytearray(4 * len(layer))
        fill_quarters(layer, maze.rows, maze.cols, IS_WALL, CellKind.BLANK, quarters)
        return bytes(quarters)


@lru_cache(maxsize=64)
def font(size: float) -> "FreeTypeFont | ImageFont":
    """Load the font that comes with Pillow, so that a picture is the same on every machine."""
    from PIL import ImageFont

    return ImageFont.load_default(size)


def text_width(text: str, size: float) -> int:
    """Measure text, with some to spare for whatever font an SVG viewer has."""
    return round(1.08 * font(size).getlength(text))
