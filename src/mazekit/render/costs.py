"""Showing what each cell costs to enter."""

from array import array

from mazekit._kernels.output.paint import greatest
from mazekit.grid import IS_OPEN, byte_table
from mazekit.maze import grid_of
from mazekit.render.palette import EARTH, SHADES, CellKind
from mazekit.render.scene import Numbers, Scale, Scene, layer_of, paint_over

_WALLS = byte_table({0: CellKind.WALL})


def costs_of(result: object) -> memoryview | None:
    """Give the costs that a result was computed with. A pickle does not keep them."""
    return getattr(result, "_costs", None)


def shaded_by_cost(scene: Scene, costs: memoryview | None) -> Scene:
    """Shade the floor by `costs`, which are laid out like the tiles, if there are any."""
    if not costs:
        return scene
    grid = grid_of(scene.maze)
    values = array("d")
    for row in range(grid.rows):
        first = grid.index_of((row, 0))
        values.frombytes(costs[first : first + grid.cols].cast("B"))
    most = greatest(memoryview(values))
    background = bytearray(scene.shaded(memoryview(values), 0, most, float("inf")).background)
    paint_over(background, layer_of(grid, grid.tiles.translate(IS_OPEN)).translate(_WALLS), SHADES)
    return scene._replace(
        background=bytes(background),
        scale=Scale("cost to enter", most, EARTH),
        numbers=Numbers(memoryview(values)),
    )


def marked_by_cost(scene: Scene, costs: memoryview | None) -> Scene:
    """Show `costs` in the corners of the cells, for a scene whose shades mean something else."""
    return scene._replace(costs=shaded_by_cost(scene, costs).background) if costs else scene
