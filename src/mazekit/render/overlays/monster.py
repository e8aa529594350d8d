"""The `monster` overlay: a heat map of the treasure that one more monster saves on each cell."""

from dataclasses import dataclass
from typing import Self

from mazekit._kernels.monster import FRINGE, REGION, SMELLY
from mazekit.field import Field
from mazekit.grid import byte_table
from mazekit.maze import Maze, grid_of
from mazekit.monster.linear import Game, Play
from mazekit.monster.placement import Placement, best_placements, placement_map
from mazekit.render.palette import HOT, CellKind
from mazekit.render.scene import Numbers, Overlay, Scale, Scene, layer_of, paint_over

_SMELL = byte_table({SMELLY: CellKind.SMELL, FRINGE: CellKind.SMELL})


@dataclass
class MonsterOverlay(Overlay):
    hauls: Field
    placement: Placement | None = None  # the best, if none is given
    is_animated = False

    @classmethod
    def solve(cls, maze: Maze, **_options: str) -> Self:
        return cls(maze, placement_map(maze))

    @classmethod
    def from_result(cls, result: object) -> Self | None:
        if isinstance(result, Placement) and result._maze is not None:
            return cls(result._maze, placement_map(result._maze), result)
        if isinstance(result, Field) and result._kind == "hauls":
            return cls(result._maze, result)
        return None

    def negative_answer(self) -> str | None:
        return None if best_placements(self.hauls, 1) else "no legal cell"

    def scene(self) -> Scene:
        return _heat_map(self.hauls, self.placement).with_legend()


def _heat_map(hauls: Field, placement: Placement | None) -> Scene:
    """Shade each legal cell by what a monster there saves, and play the game with `placement`."""
    maze = hauls._maze
    grid, game, scene = grid_of(maze), Game(maze), Scene.bare(maze)
    best = next(iter(best_placements(hauls, 1)), None)
    placement = placement or best
    before = game.play()
    after = game.play(placement.cell) if placement else before

    # All treasure starts out of reach. What the player reached before the new monster came is
    # saved, and what the player still reaches afterwards is collected.
    marks = bytearray(scene.marks.replace(bytes([CellKind.TREASURE]), bytes([CellKind.STRANDED])))
    paint_over(marks, _reached(game, before, CellKind.SAVED), [CellKind.STRANDED])
    paint_over(marks, _reached(game, after, CellKind.COLLECTED), [CellKind.SAVED])
    scene = scene._replace(
        title="No legal cell for one more monster",
        caption=f"The player collects {after.haul}",
        background=scene.background.replace(bytes([CellKind.FLOOR]), bytes([CellKind.NOT_LEGAL])),
        marks=bytes(marks),
        smell=layer_of(grid, after.ground).translate(_SMELL),
    )
    if not (placement and best):
        return scene
    least = min(max(best.collected, 0), before.haul)
    darkest = min(least, before.haul - 1)  # with nothing to save, the ramp still needs two ends
    return scene.shaded(hauls._values, before.haul, darkest, before.haul)._replace(
        title=f"One more monster at {placement.cell} saves {before.haul - after.haul}",
        caption=f"The player collects {after.haul} of the {before.haul} within reach",
        pins=(*scene.pins, (placement.cell, CellKind.NEW_MONSTER)),
        scale=Scale("saved by a monster here", before.haul - least, HOT),
        numbers=Numbers(hauls._values, subtracted_from=before.haul),
        fades_walls=True,
    )


def _reached(game: Game, play: Play, kind: CellKind) -> bytes:
    return layer_of(game.grid, play.ground).translate(byte_table({REGION: kind, FRINGE: kind}))
