"""A screenshot of a picture that we drew. It has lost its chunk, but its colours are known.

The icons of the ends are about a cell wide, and stand at the centres of cells. That leaves few
sizes of cell to try, and the walls are checked against each.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from mazekit.formats.pictures.colours import Marker, Palette
from mazekit.formats.pictures.masks import Area, Array, Pieces, dilated, maze_area
from mazekit.formats.pictures.pixels import grid_from, image_of
from mazekit.maze import Maze

# The colours of `render/palette.py`. A wall is plain, faded, or unseen by an explorer.
START, GOAL = (0x00, 0x87, 0x5F), (0x8A, 0x2F, 0x9E)
WALLS = (0x2B, 0x30, 0x3B), (0xA6, 0xAC, 0xB8), (0xB3, 0xB8, 0xC2)


def icons_in(palette: Palette) -> list[Marker]:
    """Find our icons of the ends: patches of their exact colours, with a white letter on each."""
    exact = [colour for colour in (START, GOAL) if palette.distances(colour).min() < 6]
    if not any(palette.share_of(wall) for wall in WALLS):
        return []
    patches = (patch for colour in exact for patch in palette.patches(colour, 25))
    return [p for p in patches if p.shape.min() > 4 and 0.35 < p.fill < 0.95]


def maze_in(palette: Palette, icons: list[Marker]) -> Maze | None:
    """Give the maze, or None if its cells are too small to read or icons hide some of them."""
    grey = palette.paint((np.ptp(palette.colours, axis=1) < 24) & (palette.colours.mean(1) < 214))
    solid = palette.paint(np.min([palette.distances(wall) for wall in WALLS], axis=0) < 22)
    pieces = Pieces(grey)
    labels = pieces.labels
    is_margin = (labels == labels[0, 0]) | (labels == labels[-1, -1])  # of any colour
    if not (area := maze_area(grey & ~is_margin) or maze_area(grey)):
        return None
    # The legend has icons too.
    icons = [
        i for i in icons if all(s.start < at < s.stop for s, at in zip(area, i.centre, strict=True))
    ]
    for is_thin, rows, cols, side in _lattices(area, icons):
        wall = (
            _thin_walls(grey, pieces, rows, cols, side)
            if is_thin
            else _blocks(solid, rows, cols, side)
        )
        cells = [
            (abs(rows - y).argmin(), abs(cols - x).argmin()) for y, x in (i.centre for i in icons)
        ]
        if wall is not None and wall.any() and not any(wall[cell] for cell in cells):
            starts, goals = (
                [cell for cell, icon in zip(cells, icons, strict=True) if icon.colour == colour]
                for colour in (START, GOAL)
            )
            return Maze(grid_from(image_of(~wall)), starts[0] if len(starts) == 1 else None, goals)
    return None


def _lattices(area: Area, icons: list[Marker]) -> Iterator[tuple[bool, Array, Array, float]]:
    """Yield whether walls are thin, the centres of the rows and columns, and a cell's side."""
    if not icons:
        return
    size = max(icon.shape.max() for icon in icons)
    lengths = np.array([side.stop - side.start for side in area])
    counts = range(int(lengths.max() / size * 0.66), int(lengths.max() / size * 1.35) + 2)
    # The area ends half a cell or half a thin wall beyond the last centre, or at an outline.
    for (is_thin, beyond), outline, count in product(
        [(False, 1 / 2), (True, 1 / 12), (True, 1 / 2)], (0, 1), counts
    ):
        side = (lengths.max() - 2 * outline) / max(count - 1 + 2 * beyond, 1)
        inset = beyond * side + outline
        steps = (lengths - 2 * inset) / side
        rows, cols = (
            np.linspace(span.start + inset, span.stop - inset, max(round(step) + 1, 1))
            for span, step in zip(area, steps, strict=True)
        )
        errors = [
            abs(axis - at).min()
            for i in icons
            for axis, at in zip((rows, cols), i.centre, strict=True)
        ]
        errors += [*abs(steps - steps.round()) * side / 2]
        if side > 4 and max(errors) < min(1 + side / 12, 3):
            yield is_thin, rows, cols, side


def _at(mask: Array, rows: Array, cols: Array) -> Array:
    down, right = (
        at.astype(int).clip(0, n - 1) for at, n in zip((rows, cols), mask.shape, strict=True)
    )
    return np.asarray(mask[np.ix_(down, right)])


def _blocks(solid: Array, rows: Array, cols: Array, side: float) -> Array | None:
    """Sample each cell all over. An icon may overhang a wall, and a number may be on a floor."""
    offsets = np.linspace(-1, 1, 6) * (0.42 * side - 1.5)
    share = np.mean([_at(solid, rows + y, cols + x) for y, x in product(offsets, offsets)], axis=0)
    wall: Array = share > 0.5
    partial = np.sum(wall & (share < 0.95))
    is_clear = (abs(share - 0.5) > 0.1).all() and partial < min(
        wall.sum() / 2, wall.sum() / 10 + 16
    )
    return wall if is_clear else None


def _thin_walls(grey: Array, pieces: Pieces, rows: Array, cols: Array, side: float) -> Array | None:
    """Sample the centres of the cells. Lines must join exactly those that are walls."""
    # A number or an arrow is level with the centre too, but is larger than a dot and stands alone.
    top, bottom = pieces.boxes.T[:2]
    middle = (top + bottom) / 2
    is_level = abs(middle - rows[np.searchsorted(rows, middle - side / 2).clip(0, len(rows) - 1)])
    is_sign = (is_level < 1 + side / 14) & (bottom - top > side / 6 + 1.9)
    is_sign &= pieces.lengths < side
    near = dilated(grey & ~is_sign[pieces.labels], 1)
    wall = _at(near, rows, cols)
    if wall.mean() > 0.9:  # the walls of much finer cells are near every place
        return None
    for down, across in ((1, 0), (0, 1)):
        pairs = wall[: len(rows) - down, : len(cols) - across] & wall[down:, across:]
        between = (
            rows[: len(rows) - down] + down * side / 2,
            cols[: len(cols) - across] + across * side / 2,
        )
        if (_at(near, *between) != pairs).any():
            return None
    return wall
