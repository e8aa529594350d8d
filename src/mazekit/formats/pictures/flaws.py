"""Measuring how unlike a maze a reading is, to choose between readings of one picture."""

from PIL import Image

from mazekit._kernels.search.components import Components
from mazekit.formats.pictures.masks import Box, area, count_open_squares, grid_from, transposed


def count_flaws(floor: Image.Image) -> float | None:
    """Count the open squares, the components past the first and the gaps past the second.

    Give None for what is no maze at all: nearly all wall or all floor, or in small pieces.
    """
    grid, cells = grid_from(floor), area(floor)
    if not 0.2 <= cells / (grid.rows * grid.cols) <= 0.9:
        return None
    components = Components(grid.tiles, grid.stride)
    if 3 * max(components.sizes[1 : components.count + 1]) < cells:
        return None
    return count_open_squares(floor) + components.count - 1 + max(count_gaps(floor) - 2, 0)


def count_gaps(mask: Image.Image) -> int:
    """Count the runs that are set round the border of a mask."""
    top, bottom, left, right = (
        each.crop((0, y, each.width, y + 1)).tobytes()
        for each in (mask, transposed(mask))
        for y in (0, each.height - 1)
    )
    ring = top + right + bottom[::-1] + left[::-1]
    return (ring + ring[:1]).count(b"\0\xff")


def count_cut_walls(ink: Image.Image, box: Box) -> int:
    """Count the lines that leave a box, which show that it holds only part of the maze."""
    left, top, right, bottom = box
    lines = count_gaps(ink.crop((left - 2, top - 2, right + 2, bottom + 2)))
    return lines if lines > 2 else 0  # two may be arrows at the doors
