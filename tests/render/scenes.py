"""Scenes to draw, and a way to read a cell back from a picture."""

from math import dist

from mazekit import Cell, Route
from mazekit.render import overlays
from mazekit.search.route import route_through


def scene_of(result):
    return overlays.overlay_for(result).scene()


def solved(name, maze):
    """Solve an overlay of the table, with its default options."""
    overlay = overlays.OVERLAYS[name]
    return overlay.solve(maze, **{option.name: option.default for option in overlay.options})


OVERLAYS = {"none": scene_of} | {
    name: lambda maze, name=name: solved(name, maze).scene() for name in overlays.OVERLAYS
}


def slant_route(maze, *cells):
    """Make a route through `cells`, with whatever diagonal steps they need."""
    steps = route_through(maze, [Cell(*cell) for cell in cells])._steps
    return Route(maze, Cell(*cells[0]), steps, sum(map(dist, cells, cells[1:])))


def cells_with(scene, layer, *kinds):
    return {divmod(index, scene.maze.cols) for index, kind in enumerate(layer) if kind in kinds}


def colour_at(image, canvas, row, col):
    x, y = canvas.centre(row, col)
    return "#" + bytes(image.getpixel((int(x), int(y)))).hex()
