"""The `route` overlay: a shortest path, or all that can be reached if there is none."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from mazekit._kernels.output.paint import greatest
from mazekit.maze import Maze, start_of
from mazekit.render.overlays.distances import DistancesOverlay, bfs_frames
from mazekit.render.palette import COOL, SHADES, CellKind
from mazekit.render.scene import Overlay, Polyline, Scale, Scene, format_number, frame_times
from mazekit.search import Route, distances, shortest_path

_AS_REACHED = bytes(CellKind.REACHED if kind in SHADES else kind for kind in range(256))


@dataclass
class RouteOverlay(Overlay):
    route: Route | None

    @classmethod
    def solve(cls, maze: Maze, **_options: str) -> Self:
        return cls(maze, shortest_path(maze))

    @classmethod
    def from_result(cls, result: object) -> Self | None:
        return cls(result._maze, result) if isinstance(result, Route) else None

    def negative_answer(self) -> str | None:
        return "no route" if self.route is None else None

    def scene(self) -> Scene:
        return _route_scene(self.route) if self.route else _reachable_scene(self.maze)

    def frames(self, count: int) -> Iterator[Scene]:
        """Spread a breadth-first search until it meets the goal, then draw the route."""
        field = distances(self.maze)
        length = self.route.length if self.route else greatest(field._values)
        shaded = Scene.bare(self.maze).shaded(field._values, 0, length, length).background
        last = self.scene()._replace(background=shaded, scale=Scale("steps", length, COOL))
        last = last._replace(fades_walls=False).with_legend()
        route_frames = count // 5 if self.route else 0
        yield from bfs_frames(last, field, length, count - route_frames - 1)
        if line := last.route:
            for steps in frame_times(len(line.steps), route_frames):
                yield last._replace(route=line._replace(steps=line.steps[:steps]))
        yield last


def _route_scene(route: Route) -> Scene:
    maze, line = route._maze, Polyline(route._start, route._steps)
    end = line.end()
    # The route's ends need not be the maze's own.
    scene = Scene.bare(Maze(maze._grid, line.start, maze.goals if end in maze.goals else [end]))
    title = f"Shortest route: length {format_number(route.length)}"
    caption = f"From {line.start} to {end}"
    return scene._replace(title=title, caption=caption, route=line, fades_walls=True).with_legend()


def _reachable_scene(maze: Maze) -> Scene:
    scene = DistancesOverlay.solve(maze).scene()
    return scene._replace(
        title="No route",
        caption=f"From {start_of(maze)} to {maze.goal if len(maze.goals) == 1 else 'any goal'}",
        background=scene.background.translate(_AS_REACHED),
        scale=None,
        numbers=None,
    ).with_legend()
