"""The monster problem's heat map."""

from mazekit._kernels.monster.ground import FRINGE, REGION, SMELLY
from mazekit.field import Field
from mazekit.grid import byte_table
from mazekit.maze import grid_of
from mazekit.monster import Placement, best_placements
from mazekit.monster.linear import Game, Play
from mazekit.render.palette import HOT, CellKind
from mazekit.render.scene import (
    Numbers,
    Scale,
    Scene,
    bare_scene,
    coat,
    layer_of,
    shaded,
    with_legend,
)

_SMELL = byte_table({SMELLY: CellKind.SMELL, FRINGE: CellKind.SMELL})


def heat_scene(hauls: Field, placement: Placement | None = None) -> Scene:
    """Shade each legal cell by what a monster there saves, and play `placement`, or the best."""
    maze = hauls._maze
    grid, game, scene = grid_of(maze), Game(maze), bare_scene(maze)
    best = next(iter(best_placements(hauls, 1)), None)
    placement = placement or best
    before = game.play()
    after = game.play(placement.cell) if placement else before

    # Each treasure is out of reach unless it was reached before, and saved unless it still is.
    marks = bytearray(scene.marks.replace(bytes([CellKind.TREASURE]), bytes([CellKind.STRANDED])))
    coat(marks, _reached(game, before, CellKind.SAVED), [CellKind.STRANDED])
    coat(marks, _reached(game, after, CellKind.COLLECTED), [CellKind.SAVED])
    scene = scene._replace(
        title="No legal cell for one more monster",
        caption=f"The player collects {after.haul}",
        ground=scene.ground.replace(bytes([CellKind.FLOOR]), bytes([CellKind.NOT_LEGAL])),
        marks=bytes(marks),
        smell=layer_of(grid, after.ground).translate(_SMELL),
    )
    if not (placement and best):
        return with_legend(scene)
    least = min(max(best.collected, 0), before.haul)
    scene = scene._replace(
        title=f"One more monster at {placement.cell} saves {before.haul - after.haul}",
        caption=f"The player collects {after.haul} of the {before.haul} within reach",
        # With nothing to save, the ramp must still run from more treasure to less.
        ground=shaded(
            scene.ground, hauls._values, before.haul, min(least, before.haul - 1), before.haul
        ),
        pins=(*scene.pins, (placement.cell, CellKind.NEW_MONSTER)),
        scale=Scale("saved by a monster here", before.haul - least, HOT),
        numbers=Numbers(hauls._values, short_of=before.haul),
        fades_walls=True,
    )
    return with_legend(scene)


def _reached(game: Game, play: Play, ink: CellKind) -> bytes:
    return layer_of(game.grid, play.ground).translate(byte_table({REGION: ink, FRINGE: ink}))
