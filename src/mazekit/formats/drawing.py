"""Drawings: pictures whose walls and corridors differ in width, or are noisy, or have grid lines.

Each guess at the colours, and each box that the maze may fill, is tried in turn. Lines are fitted
to the edges of the walls, and the tiles between them are sampled. The result most like a maze wins.
"""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image, ImageChops, ImageOps

from mazekit._kernels.search.components import Components
from mazekit.errors import MazeError
from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.pictures.colours import Mark, Scheme, coloured, find_marks, schemes
from mazekit.formats.pictures.ends import with_ends
from mazekit.formats.pictures.lattice import Axis, Band
from mazekit.formats.pictures.masks import (
    Box,
    area,
    at_least,
    count_open_squares,
    grid_from,
    runs,
    transposed,
)
from mazekit.formats.pictures.outline import maze_boxes
from mazekit.formats.pictures.pixels import decode
from mazekit.formats.pictures.sampling import Bands, block_tiles, posts, room_tiles
from mazekit.grid import Cell

_FLOOR_SHADE = 150  # above the middle, so that a thin line that was smoothed is still wall
_LIGHT_WALLS_FLAWS = 1.5  # the negative of a maze is much like a maze, so dark walls go first


class Fit(NamedTuple):
    """One way to read a picture."""

    floor: Image.Image  # a mask with a pixel for each tile
    marks: dict[Cell, bool]  # whether each is green
    flaws: float  # how unlike a maze it is: see `count_flaws`
    tile_side: float | None  # in pixels, for a maze of blocks
    has_light_walls: bool

    def parsed(self) -> ParsedMaze:
        parsed, (cols, rows) = with_ends(self.floor, self.marks), self.floor.size
        rooms = "" if self.tile_side else f"{rows // 2}x{cols // 2} rooms, which are "
        light = ", with light walls" if self.has_light_walls else ""
        note = f"read as a drawing of {rooms}{rows}x{cols} tiles{light}"
        return parsed._replace(format="drawing", notes=[note, *parsed.notes])


def read(data: bytes) -> ParsedMaze:
    if fit := best_fit(decode(data).colour()):
        return fit.parsed()
    raise MazeError(
        "no even grid of walls and corridors fits this picture; the format image reads it in pixels"
    )


def best_fit(picture: Image.Image) -> Fit | None:
    """Give the best reading, unless there is none, or there are two and neither is convincing."""
    fits = []
    for scheme in schemes(picture):
        for fit in _fits(picture, scheme):
            if not fit.flaws:
                return fit
            fits.append(fit)
    best = min(fits, key=lambda fit: fit.flaws, default=None)
    if best is None or _is_convincing(best):
        return best
    rivals = (fit for fit in fits if fit.floor.size == best.floor.size)
    return best if all(fit.floor.tobytes() == best.floor.tobytes() for fit in rivals) else None


def _is_convincing(fit: Fit) -> bool:
    return fit.flaws <= _LIGHT_WALLS_FLAWS + area(fit.floor) / 20


def _fits(picture: Image.Image, scheme: Scheme) -> Iterator[Fit]:
    openness = scheme.openness(picture)
    floor = at_least(openness, _FLOOR_SHADE)
    for box in maze_boxes(ImageOps.invert(floor)):
        across, down = Axis.of(floor.crop(box)), Axis.of(transposed(floor.crop(box)))
        for bands, tile_side in _layouts(across, down) if across and down else ():
            if fit := _sample(picture, openness, scheme, box, bands, tile_side):
                yield fit
                break


def _layouts(across: Axis, down: Axis) -> Iterator[tuple[Bands, float | None]]:
    """Yield the bands that fit the edges, with the side of a tile if they are all of one width."""
    is_half_wall = all(abs(2 * x.corridor - x.pitch) <= 0.15 * x.pitch for x in (across, down))
    if not is_half_wall and (cols := across.rooms()) and (rows := down.rooms()):
        yield Bands(cols, rows), None
    least = min(across.pitch, down.pitch)
    for wide, tall in ((across.pitch, down.pitch), (least, least)):
        for parts in (1, 2):
            if (cols := across.blocks(wide / parts)) and (rows := down.blocks(tall / parts)):
                yield Bands(cols, rows), wide / parts


def _sample(
    picture: Image.Image,
    openness: Image.Image,
    scheme: Scheme,
    box: Box,
    bands: Bands,
    tile_side: float | None,
) -> Fit | None:
    colour = coloured(picture, apart_from=scheme)
    corridor = bands.cols[1][1] - bands.cols[1][0]
    marks = find_marks(picture, colour, least=max(corridor / 6, 1), most=3 * corridor + 2)
    if scheme.wall is None:  # colour is wall, but for the marks
        colour, everywhere = Image.new("L", colour.size), colour
        for mark in marks:
            colour.paste(everywhere.crop(mark.box), mark.box)
    is_open = at_least(bands.middles().means(colour.crop(box)), 128)
    floor = (block_tiles if tile_side else room_tiles)(openness.crop(box), bands, is_open)
    if floor is None or (flaws := count_flaws(floor)) is None:
        return None
    if not tile_side:  # a post that stands alone is often not drawn
        inner = (1, 1, floor.width - 1, floor.height - 1)
        floor.paste(ImageChops.subtract(floor, posts(floor.size)).crop(inner), inner)
    cells = {_cell_of(mark, box, bands, bool(tile_side)): mark.is_green for mark in marks}
    flaws += _LIGHT_WALLS_FLAWS * scheme.has_light_walls
    fit = Fit(
        floor, {c: g for c, g in cells.items() if c}, flaws, tile_side, scheme.has_light_walls
    )
    return fit if _is_convincing(fit) or not (tile_side and scheme.has_light_walls) else None


def count_flaws(floor: Image.Image) -> int | None:
    """Count what a perfect maze lacks: open squares, parts cut off, and gaps past the second.

    Give None for what is no maze at all.
    """
    grid, cells = grid_from(floor), area(floor)
    parts = Components(grid.tiles, grid.stride)
    if not 0.2 <= cells / (grid.rows * grid.cols) <= 0.9:
        return None
    if 3 * max(parts.sizes[1 : parts.count + 1]) < cells:
        return None
    gaps = sum(len(runs(map(bool, side.tobytes()))) for side in _sides(floor))
    return count_open_squares(floor) + parts.count - 1 + max(gaps - 2, 0)


def _sides(floor: Image.Image) -> Iterator[Image.Image]:
    for each in (floor, transposed(floor)):
        yield from (each.crop((0, y, each.width, y + 1)) for y in (0, each.height - 1))


def _cell_of(mark: Mark, box: Box, bands: Bands, has_blocks: bool) -> Cell | None:
    """Give the tile that a mark is on, or the border's tile if it is just outside."""
    x, y = mark.centre
    row, col = (
        _index(y - box[1], bands.rows, has_blocks),
        _index(x - box[0], bands.cols, has_blocks),
    )
    return None if row is None or col is None else Cell(row, col)


def _index(position: float, bands: list[Band], has_blocks: bool) -> int | None:
    reach = 2 * (bands[2][0] - bands[0][0])
    if not bands[0][0] - reach <= position <= bands[-1][1] + reach:
        return None
    return max(bisect_right(bands, position, key=lambda band: band[0]) - 1, 0)
