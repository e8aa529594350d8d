"""The `explore` overlay: what an explorer saw, where it stood and when, and how it got there."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, Self

from mazekit.exploration import STRATEGIES, Exploration, explore
from mazekit.grid import Cell, byte_table
from mazekit.maze import Maze, start_of
from mazekit.render.palette import BLUES, FIRST_SHADE, LAST_SHADE, CellKind
from mazekit.render.scene import EAST, SOUTH, Option, Overlay, Polyline, Scale, Scene, frame_times
from mazekit.wording import counted

_DEFAULT = inspect.signature(explore).parameters["strategy"].default
_FOG = byte_table({CellKind.WALL: CellKind.UNSEEN_WALL}, CellKind.UNSEEN_FLOOR)
_UNSEEN = (CellKind.UNSEEN_WALL, CellKind.UNSEEN_FLOOR)
_REVEAL = bytes.maketrans(bytes(_UNSEEN), bytes([CellKind.WALL, CellKind.SEEN]))


@dataclass
class ExploreOverlay(Overlay):
    exploration: Exploration
    title: str = "Exploring blind"
    needs_goal = True
    options = (Option("strategy", "How the explore overlay explores.", STRATEGIES, _DEFAULT),)

    @classmethod
    def solve(cls, maze: Maze, **options: Any) -> Self:
        return cls(maze, explore(maze, **options), f"Exploring blind with {options['strategy']}")

    @classmethod
    def from_result(cls, result: object) -> Self | None:
        return cls(result._maze, result) if isinstance(result, Exploration) else None

    def negative_answer(self) -> str | None:
        return "no route" if self.exploration.route is None else None

    def scene(self) -> Scene:
        exploration, route = self.exploration, self.exploration.route
        layers = _TraceLayers(exploration)
        layers.advance(exploration.cost)
        verb, kind = ("prove", "shortest route") if exploration.is_proved else ("find", "route")
        found = "no route" if route is None else f"a {kind} of length {route.length}"
        scene = layers.onto(layers.bare)._replace(
            title=self.title,
            caption=f"{_moves_and_jumps(exploration.moves, exploration.jumps)} {verb} {found}",
            route=None if route is None else Polyline(route._start, route._steps),
            scale=Scale("cost when first stood on", exploration.cost, BLUES),
        )
        return scene.with_legend(*([CellKind.MOVE] if exploration.moves else []))

    def frames(self, count: int) -> Iterator[Scene]:
        last, layers = self.scene(), _TraceLayers(self.exploration)
        # The legend stays the same throughout, so it needs the kinds that are gone by the end.
        last = last.with_legend(*last.legend, CellKind.EXPLORER, CellKind.SEEN, *_UNSEEN)
        for cost in frame_times(self.exploration.cost + 1, count - 1):
            layers.advance(cost)
            yield layers.onto(last)._replace(
                route=None,
                pins=(*last.pins, (layers.position, CellKind.EXPLORER)),
                progress=_moves_and_jumps(cost - layers.jumps, layers.jumps),
            )
        yield last


def _moves_and_jumps(moves: int, jumps: int) -> str:
    return f"{counted(moves, 'move')} and {counted(jumps, 'jump')}"


class _TraceLayers:
    """The layers of an exploration, which `advance` updates up to a given cost."""

    def __init__(self, exploration: Exploration) -> None:
        self.exploration = exploration
        self.bare = Scene.bare(exploration._maze)
        self.cols = exploration._maze.cols
        self.background = bytearray(self.bare.background.translate(_FOG))
        self.marks = bytearray(self.bare.marks)
        self.links = bytearray(len(self.background))
        self.unseen = sorted(exploration._seen.items(), key=itemgetter(1), reverse=True)
        self.position = start_of(exploration._maze)
        self.cost = self.jumps = 0
        self.background[self._index(self.position)] = FIRST_SHADE
        self._reveal_border()

    def advance(self, cost: int) -> None:
        for action, row, col in self.exploration.trace[self.cost : cost]:
            self.cost += 1
            self._step_to(Cell(row, col), action == "jump")
        while self.unseen and self.unseen[-1][1] <= cost:
            index = self._index(self.unseen.pop()[0])
            self.background[index] = _REVEAL[self.background[index]]

    def onto(self, scene: Scene) -> Scene:
        background, marks, links = map(bytes, (self.background, self.marks, self.links))
        return scene._replace(background=background, marks=marks, links=links)

    def _step_to(self, cell: Cell, is_jump: bool) -> None:
        source, target = self._index(self.position), self._index(cell)
        self.position = cell
        if is_jump:
            self.jumps += 1
            self.marks[target] = self.marks[target] or CellKind.JUMP
        elif source != target:
            self.links[min(source, target)] |= EAST if abs(source - target) == 1 else SOUTH
        if self.background[target] < FIRST_SHADE:  # only the first visit sets the shade
            shades = (LAST_SHADE - FIRST_SHADE) * self.cost // self.exploration.cost
            self.background[target] = FIRST_SHADE + shades

    def _reveal_border(self) -> None:
        """An explorer knows from the outset that there is wall all round."""
        cols = self.cols
        sides = (slice(cols), slice(-cols, None), slice(0, None, cols), slice(cols - 1, None, cols))
        for side in sides:
            self.background[side] = self.bare.background[side]

    def _index(self, cell: Cell) -> int:
        return cell.row * self.cols + cell.col
