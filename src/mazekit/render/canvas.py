"""A picture as shapes at places, in pixels from its top left."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from mazekit.render.board import Board
from mazekit.render.icons import Icon, Label
from mazekit.render.scene import Scene, Trail

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont, ImageFont


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    colour: str
    opacity: float = 1


class Stamp(NamedTuple):
    """An icon, by its top left corner."""

    x: int
    y: int
    size: int
    icon: Icon


class Line(NamedTuple):
    trail: Trail
    width: float
    colour: str


Shape: TypeAlias = Box | Stamp | Label | Line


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

    def layer(self) -> bytes:
        """Give the inks that fill the cells."""
        return self.scene.ground if self.board.has_icons else self.scene.flattened()


@lru_cache(maxsize=64)
def font(size: float) -> "FreeTypeFont | ImageFont":
    """Load the font that comes with Pillow, so that a picture is the same on every machine."""
    from PIL import ImageFont

    return ImageFont.load_default(size)


def text_width(text: str, size: float) -> int:
    """Measure text, with some to spare for whatever font an SVG viewer has."""
    return round(1.08 * font(size).getlength(text))
