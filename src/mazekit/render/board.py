"""How large the maze itself is drawn."""

from typing import NamedTuple

from mazekit._kernels.output.paint import blend
from mazekit.grid import byte_table
from mazekit.render.palette import CellKind, palette
from mazekit.render.scene import Scene

_LARGEST_TILE = 72
_SMALLEST_WITH_ICONS = 14
_THINNEST = 96
# In a block of cells, dark walls would muddy the shades until they matched none on the scale.
_EVEN_WEIGHTS, _LIGHT_WALLS = byte_table({}, 1), byte_table({CellKind.WALL: 1}, 12)


class Room(NamedTuple):
    """The pixels that a board's long side should stay within, and those that it must."""

    usual: int
    most: int


STILL = Room(1400, 4096)
ON_A_PAGE = Room(1400, 1400)
MOVING = Room(840, 1024)


class Board(NamedTuple):
    """A maze's size in pixels. One too large for its room has a block of cells to each pixel."""

    width: int
    height: int
    tile: int  # pixels to the side of a cell, or 0 if there are blocks
    block_rows: int = 1
    block_cols: int = 1

    @property
    def has_icons(self) -> bool:
        return self.tile >= _SMALLEST_WITH_ICONS


def fit_board(rows: int, cols: int, room: Room) -> Board:
    """Make cells square and a whole number of pixels, but stretch what would be a hairline."""
    longest = max(rows, cols)
    tile = min(room.usual // longest, _LARGEST_TILE)
    tile = max(tile, min(4, room.most // longest, 2 * room.usual // longest))
    if tile >= 4:
        return Board(cols * tile, rows * tile, tile)
    block = -(-longest // room.most)
    (height, block_rows), (width, block_cols) = (_side(n, tile or 1, block) for n in (rows, cols))
    return Board(width, height, tile or int(block == 1), block_rows, block_cols)


def _side(cells: int, tile: int, block: int) -> tuple[int, int]:
    block = max(1, min(block, cells // _THINNEST))
    blocks = -(-cells // block)
    return blocks * max(tile, _THINNEST // blocks), block


def blended(scene: Scene, layer: bytes, tall: int, wide: int) -> tuple[int, int, bytes]:
    """Give the width, height and RGB pixels of a layer, at a pixel for `tall` by `wide` cells."""
    rows, cols = scene.maze.rows, scene.maze.cols
    if len(layer) != rows * cols or min(tall, wide) < 1:  # the kernel runs unchecked
        raise ValueError(
            f"cannot blend {len(layer)} cells as {rows}x{cols} in {tall}x{wide} blocks"
        )
    width, height = -(-cols // wide), -(-rows // tall)
    pixels = bytearray(3 * width * height)
    weights = _LIGHT_WALLS if scene.scale else _EVEN_WEIGHTS
    blend(layer, rows, cols, tall, wide, palette(scene.ramp), weights, pixels)
    return width, height, bytes(pixels)
