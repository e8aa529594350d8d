"""Scenes to draw, and a way to read a cell back from a picture."""

from math import dist

import mazekit
from mazekit import Cell, Route
from mazekit.render.heat import heat_scene
from mazekit.render.overlays import distances_scene, maze_scene, route_scene
from mazekit.render.trace import trace_scene
from mazekit.search.route import route_through

OVERLAYS = {
    "none": maze_scene,
    "route": lambda maze: route_scene(maze, mazekit.shortest_path(maze)),
    "distances": lambda maze: distances_scene(mazekit.distances(maze)),
    "monster": lambda maze: heat_scene(mazekit.placement_map(maze)),
    "explore": lambda maze: trace_scene(mazekit.explore(maze, "bfs"), "bfs"),
}


def slant_route(maze, *cells):
    """Make a route through `cells`, with whatever diagonal steps they need."""
    steps = route_through(maze, [Cell(*cell) for cell in cells])._steps
    return Route(maze, Cell(*cells[0]), steps, sum(map(dist, cells, cells[1:])))


def cells_with(scene, layer, *inks):
    return {divmod(place, scene.maze.cols) for place, ink in enumerate(layer) if ink in inks}


def colour_at(image, sheet, row, col):
    x, y = sheet.centre(row, col)
    return "#" + bytes(image.getpixel((int(x), int(y)))).hex()
