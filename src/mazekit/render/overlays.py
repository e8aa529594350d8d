"""Scenes of a maze, a route and a distance map, still or as the frames of a search."""

from collections.abc import Iterator
from math import ceil

from mazekit._kernels.output.paint import greatest
from mazekit.field import Field
from mazekit.grid import Cell
from mazekit.maze import Maze, start_of
from mazekit.render.palette import COOL, FIRST_SHADE, SHADES, CellKind
from mazekit.render.scene import (
    Numbers,
    Scale,
    Scene,
    bare_scene,
    counted,
    figure,
    shaded,
    trail_of,
    with_legend,
)
from mazekit.search import Route, distances
from mazekit.search.route import STEPS

_AS_REACHED = bytes(CellKind.REACHED if ink in SHADES else ink for ink in range(256))
_MOST_ORIGINS = 32


def maze_scene(maze: Maze) -> Scene:
    return with_legend(bare_scene(maze))


def route_scene(maze: Maze, route: Route | None) -> Scene:
    """Show a route, or where there is none, all that can be reached."""
    if route is None:
        scene = distances_scene(distances(maze))
        goal = maze.goal if len(maze.goals) == 1 else "any goal"
        scene = scene._replace(
            title="No route",
            caption=f"From {start_of(maze)} to {goal}",
            ground=scene.ground.translate(_AS_REACHED),
            scale=None,
            numbers=None,
        )
        return with_legend(scene)
    trail = trail_of(route)
    rows, cols = trail.start
    for step, (down, right) in enumerate(STEPS):
        rows, cols = rows + down * trail.steps.count(step), cols + right * trail.steps.count(step)
    end = Cell(rows, cols)
    # The route's ends need not be the maze's own.
    scene = bare_scene(Maze(maze._grid, trail.start, maze.goals if end in maze.goals else [end]))
    title = f"Shortest route: length {figure(route.length)}"
    caption = f"From {trail.start} to {end}"
    return with_legend(scene._replace(title=title, caption=caption, route=trail, fades_walls=True))


def distances_scene(field: Field) -> Scene:
    """Shade each cell by its distance."""
    maze, values = field._maze, field._values
    top = max(greatest(values), 0)
    ground = shaded(bare_scene(maze).ground, values, 0, top, top)
    # A field does not record its starts, which need not be the maze's own, but they are its zeros.
    origins = ground.count(FIRST_SHADE)
    starts: list[Cell] = []
    place = -1
    for _ in range(origins if origins <= _MOST_ORIGINS else 0):
        place = ground.index(FIRST_SHADE, place + 1)
        starts.append(Cell(*divmod(place, maze.cols)))
    scene = bare_scene(Maze(maze._grid, None, maze.goals))
    source = starts[0] if origins == 1 else f"the nearest of {origins} starts"
    scene = scene._replace(
        title=f"Distances from {source}",
        caption=f"The farthest cell is {counted(top, 'step')} away",
        ground=ground,
        pins=(*scene.pins, *((start, CellKind.START) for start in starts)),
        scale=Scale("steps", top, COOL),
        numbers=Numbers(values),
    )
    return with_legend(scene)


def flood_frames(field: Field, count: int) -> Iterator[Scene]:
    """Spread the distances out from the start, in at most `count` frames."""
    last = with_legend(distances_scene(field), CellKind.FLOOR)  # which the flood has yet to cover
    yield from _spreading(last, field, max(greatest(field._values), 0), count - 1)
    yield last


def search_frames(maze: Maze, route: Route | None, count: int) -> Iterator[Scene]:
    """Spread a breadth-first search until it meets the goal, then draw the route."""
    field, found = distances(maze), route_scene(maze, route)
    top = route.length if route else greatest(field._values)
    last = found._replace(
        ground=shaded(bare_scene(maze).ground, field._values, 0, top, top),
        scale=Scale("steps", top, COOL),
        fades_walls=False,
    )
    last = with_legend(last)
    drawing = count // 5 if route else 0
    search = last._replace(route=None, numbers=Numbers(field._values))
    yield from _spreading(search, field, top, count - drawing - 1)
    if trail := last.route:
        for steps in moments(len(trail.steps), drawing):
            yield last._replace(route=trail._replace(steps=trail.steps[:steps]))
    yield last


def moments(end: float, count: int) -> list[int]:
    """Spread at most `count` whole numbers evenly from 0 up to, but short of, `end`."""
    return sorted({ceil(end) * place // count for place in range(count)})


def _spreading(last: Scene, field: Field, top: float, count: int) -> Iterator[Scene]:
    bare = bare_scene(field._maze).ground
    for steps in moments(top, count):
        ground = shaded(bare, field._values, 0, top, steps)
        yield last._replace(ground=ground, progress=f"Breadth-first: {counted(steps, 'step')}")
