"""The `chokepoints` overlay: the cells that every route from the start to a goal passes."""

from dataclasses import dataclass
from typing import Any, Self, cast

from mazekit.maze import Maze
from mazekit.render.overlays.route import reachable_scene
from mazekit.render.palette import CellKind
from mazekit.render.scene import MOST_PINS, Overlay, Scene
from mazekit.search.choke_points import Chokepoints, chokepoints
from mazekit.wording import counted


@dataclass
class ChokepointsOverlay(Overlay):
    cells: Chokepoints | None
    is_animated = False
    takes_diagonal = True
    needs_goal = True

    @classmethod
    def solve(cls, maze: Maze, **options: Any) -> Self:
        return cls(maze, cast("Chokepoints | None", chokepoints(maze, **options)))

    @classmethod
    def from_result(cls, result: object) -> Self | None:
        return cls(result._maze, result) if isinstance(result, Chokepoints) else None

    def negative_answer(self) -> str | None:
        return "no route" if self.cells is None else None

    def scene(self) -> Scene:
        if (cells := self.cells) is None:
            return reachable_scene(self.maze)
        scene = Scene.bare(Maze(self.maze._grid, cells._start, cells._goals))
        marks = bytearray(scene.marks)
        for row, col in cells:
            marks[row * self.maze.cols + col] = CellKind.CHOKEPOINT
        pins = [(cell, CellKind.CHOKEPOINT) for cell in cells] if len(cells) <= MOST_PINS else []
        goal = cells._goals[0] if len(cells._goals) == 1 else "a goal"
        passes = "Every route" if cells else "No one cell is on every route"
        return scene._replace(
            title=counted(len(cells), "choke point"),
            caption=f"{passes} from {cells._start} to {goal}{' passes each' if cells else ''}",
            marks=bytes(marks),
            pins=(*pins, *scene.pins),
            fades_walls=True,
        ).with_legend()
