"""The table of overlays. An overlay draws one kind of answer on top of a maze."""

from mazekit.maze import Maze
from mazekit.render.overlays import chokepoints, distances, explore, flow, monster, route, search
from mazekit.render.scene import Overlay

OVERLAYS: dict[str, type[Overlay]] = {
    "route": route.RouteOverlay,
    "distances": distances.DistancesOverlay,
    "monster": monster.MonsterOverlay,
    "explore": explore.ExploreOverlay,
    "chokepoints": chokepoints.ChokepointsOverlay,
    "search": search.SearchOverlay,
}


def overlay_for(result: object) -> Overlay | None:
    """Find the overlay that draws a maze or a result, or None if there is none."""
    if isinstance(result, Maze):
        return Overlay(result)
    overlays: list[type[Overlay]] = [flow.FlowOverlay, *OVERLAYS.values()]  # `show` has no flow
    return next(filter(None, (each.from_result(result) for each in overlays)), None)


def default_animation(maze: Maze) -> type[Overlay]:
    """Choose what to animate when no overlay is named, since a bare maze does not move."""
    return route.RouteOverlay if maze.goals else distances.DistancesOverlay
