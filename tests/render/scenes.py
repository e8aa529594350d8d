"""Scenes to draw, and a way to read a cell back from a picture."""

from math import sqrt

import mazekit
from mazekit import Cell, Route
from mazekit.render.heat import heat_scene
from mazekit.render.overlays import distances_scene, maze_scene, route_scene
from mazekit.render.trace import trace_scene

OVERLAYS = {
    "none": maze_scene,
    "route": lambda maze: route_scene(maze, mazekit.shortest_path(maze)),
    "distances": lambda maze: distances_scene(mazekit.distances(maze)),
    "monster": lambda maze: heat_scene(mazekit.placement_map(maze)),
    "explore": lambda maze: trace_scene(mazekit.explore(maze, "bfs"), "bfs"),
}


class SlantRoute(Route):
    """A route whose steps 0, 1 and 2 go east, south-east and south-west."""

    @property
    def length(self):
        return sum(sqrt(2) if step else 1 for step in self._steps)

    def __iter__(self):
        cell = self._start
        yield cell
        for step in self._steps:
            down, right = [(0, 1), (1, 1), (1, -1)][step]
            yield (cell := Cell(cell.row + down, cell.col + right))


def cells_with(scene, layer, *inks):
    return {divmod(place, scene.maze.cols) for place, ink in enumerate(layer) if ink in inks}


def colour_at(image, sheet, row, col):
    x, y = sheet.centre(row, col)
    return "#" + bytes(image.getpixel((int(x), int(y)))).hex()
