"""The `search` overlay: the order in which a whatever-first search marks cells, and its bag."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from mazekit._kernels.buffers import ints
from mazekit.field import NO_VALUE
from mazekit.maze import Maze
from mazekit.render.palette import BLUES, CellKind
from mazekit.render.scene import Numbers, Option, Overlay, Polyline, Scale, Scene, frame_times
from mazekit.search.route import route_through
from mazekit.tracing.search import ALGORITHMS, Entry, Search, Turn
from mazekit.wording import counted


@dataclass
class SearchOverlay(Overlay):
    algorithm: str
    steps: list[Turn]  # those that marked a cell
    options = (Option("algorithm", "How the search overlay searches.", ALGORITHMS, "bfs"),)
    needs_goal = True

    @classmethod
    def solve(cls, maze: Maze, **options: Any) -> Self:
        algorithm = options.get("algorithm", "bfs")
        return cls(maze, algorithm, [turn for turn in Search(maze, algorithm) if turn.is_new])

    def negative_answer(self) -> str | None:
        last = self.steps[-1].entry
        return "no route" if self.maze.goals and last.cell not in self.maze.goals else None

    def scene(self) -> Scene:
        return next(self._scenes([len(self.steps)])).with_legend()

    def frames(self, count: int) -> Iterator[Scene]:
        last = self.scene().with_legend(CellKind.FLOOR, CellKind.WAITING, CellKind.ROUTE)
        times = [time + 1 for time in frame_times(len(self.steps) - 1, count - 1)]
        for marked, scene in zip(times, self._scenes(times), strict=True):
            route = self._line_to(self.steps[marked - 1].entry)
            progress = f"{counted(marked, 'cell')} marked"
            yield last._replace(background=scene.background, route=route, progress=progress)
        yield last

    def _scenes(self, times: list[int]) -> Iterator[Scene]:
        """Yield a scene for each of a rising list of numbers of cells marked."""
        total, cols, last = len(self.steps), self.maze.cols, self.steps[-1].entry
        bare = Scene.bare(self.maze)
        background, order = bytearray(bare.background), ints([NO_VALUE] * len(bare.background))
        bare = bare._replace(
            title=ALGORITHMS[self.algorithm].title,
            caption=outcome(self.maze, last, total),
            route=self._line_to(last) if last.cell in self.maze.goals else None,
            scale=Scale("order marked", total, BLUES),
            numbers=Numbers(order),
        )
        for before, time in zip([0, *times], times, strict=False):
            for number, (entry, _, added) in enumerate(self.steps[before:time], before + 1):
                order[entry.cell.row * cols + entry.cell.col] = number
                for each in added:
                    background[each.cell.row * cols + each.cell.col] = CellKind.WAITING
            yield bare._replace(background=bytes(background)).shaded(order, 0, total, time)

    def _line_to(self, entry: Entry) -> Polyline:
        route = route_through(self.maze, entry.route())
        return Polyline(route._start, route._steps)


def outcome(maze: Maze, last: Entry, marked: int) -> str:
    """Say how a search ended, given the last entry that it marked."""
    cells = counted(marked, "cell", ",")
    if last.cell in maze.goals:
        return f"{cells} marked, to find a route of length {last.g:,}"
    return f"{cells} marked, and no route" if maze.goals else f"{cells} marked: all within reach"
