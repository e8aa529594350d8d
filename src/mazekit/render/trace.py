"""An explorer's trace: what it saw, where it stood and when, and how it got there."""

from collections.abc import Iterator
from operator import itemgetter

from mazekit.exploration import Exploration
from mazekit.grid import Cell, byte_table
from mazekit.maze import start_of
from mazekit.render.overlays import moments
from mazekit.render.palette import BLUES, FIRST_SHADE, LAST_SHADE, CellKind
from mazekit.render.scene import (
    EAST,
    SOUTH,
    Scale,
    Scene,
    bare_scene,
    counted,
    trail_of,
    with_legend,
)

_FOG = byte_table({CellKind.WALL: CellKind.UNSEEN_WALL}, CellKind.UNSEEN_FLOOR)
_IN_SIGHT: dict[int, int] = {
    CellKind.UNSEEN_WALL: CellKind.WALL,
    CellKind.UNSEEN_FLOOR: CellKind.SEEN,
}


def trace_scene(exploration: Exploration, strategy: str | None = None) -> Scene:
    """Show an exploration as it ended. `strategy` is for the title."""
    replay = _Replay(exploration)
    replay.advance(exploration.cost)
    route = exploration.route
    found = "no route" if route is None else f"a shortest route of length {route.length}"
    scene = replay.onto(replay.bare)._replace(
        title=f"Exploring blind with {strategy}" if strategy else "Exploring blind",
        caption=f"{_spent(exploration.moves, exploration.jumps)} prove {found}",
        route=None if route is None else trail_of(route),
        scale=Scale("cost when first stood on", exploration.cost, BLUES),
    )
    return with_legend(scene, *([CellKind.MOVE] if exploration.moves else []))


def trace_frames(exploration: Exploration, strategy: str | None, count: int) -> Iterator[Scene]:
    """Replay an exploration in at most `count` frames."""
    last, replay = trace_scene(exploration, strategy), _Replay(exploration)
    # The legend stays the same throughout, so it needs the inks that are gone by the end.
    last = with_legend(
        last,
        *last.keys,
        CellKind.EXPLORER,
        CellKind.SEEN,
        CellKind.UNSEEN_FLOOR,
        CellKind.UNSEEN_WALL,
    )
    for cost in moments(exploration.cost + 1, count - 1):
        replay.advance(cost)
        yield replay.onto(last)._replace(
            route=None,
            pins=(*last.pins, (replay.position, CellKind.EXPLORER)),
            progress=_spent(cost - replay.jumps, replay.jumps),
        )
    yield last


def _spent(moves: int, jumps: int) -> str:
    return f"{counted(moves, 'move')} and {counted(jumps, 'jump')}"


class _Replay:
    """The layers of an exploration, brought forward step by step."""

    def __init__(self, exploration: Exploration) -> None:
        self.exploration = exploration
        self.bare = bare_scene(exploration._maze)
        self.cols = exploration._maze.cols
        self.ground = bytearray(self.bare.ground.translate(_FOG))
        self.marks = bytearray(self.bare.marks)
        self.links = bytearray(len(self.ground))
        self.unseen = sorted(exploration._seen.items(), key=itemgetter(1), reverse=True)
        self.position = start_of(exploration._maze)
        self.cost = self.jumps = 0
        self.ground[self._place(self.position)] = FIRST_SHADE
        self._reveal_border()

    def advance(self, cost: int) -> None:
        for kind, row, col in self.exploration.trace[self.cost : cost]:
            self.cost += 1
            self._go(Cell(row, col), kind == "jump")
        while self.unseen and self.unseen[-1][1] <= cost:
            place = self._place(self.unseen.pop()[0])
            self.ground[place] = _IN_SIGHT.get(self.ground[place], self.ground[place])

    def onto(self, scene: Scene) -> Scene:
        ground, marks, links = map(bytes, (self.ground, self.marks, self.links))
        return scene._replace(ground=ground, marks=marks, links=links)

    def _go(self, cell: Cell, is_jump: bool) -> None:
        source, target = self._place(self.position), self._place(cell)
        self.position = cell
        if is_jump:
            self.jumps += 1
            self.marks[target] = self.marks[target] or CellKind.JUMP
        elif source != target:
            self.links[min(source, target)] |= EAST if abs(source - target) == 1 else SOUTH
        if self.ground[target] < FIRST_SHADE:
            shades = (LAST_SHADE - FIRST_SHADE) * self.cost // self.exploration.cost
            self.ground[target] = FIRST_SHADE + shades

    def _reveal_border(self) -> None:
        """An explorer knows from the outset that there is wall all round."""
        cols = self.cols
        sides = (slice(cols), slice(-cols, None), slice(0, None, cols), slice(cols - 1, None, cols))
        for side in sides:
            self.ground[side] = self.bare.ground[side]

    def _place(self, cell: Cell) -> int:
        return cell.row * self.cols + cell.col
