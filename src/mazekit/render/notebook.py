"""Mazes and results as pictures in a notebook."""

from base64 import b64encode
from typing import Any

from mazekit.exploration import Exploration
from mazekit.field import Field
from mazekit.maze import Maze
from mazekit.monster import Placement, placement_map
from mazekit.render.board import ON_A_PAGE
from mazekit.render.heat import heat_scene
from mazekit.render.layout import lay_out
from mazekit.render.overlays import distances_scene, maze_scene, route_scene
from mazekit.render.raster import encoded, picture
from mazekit.render.scene import Scene
from mazekit.render.trace import trace_scene
from mazekit.search import Route


def mime_bundle(thing: object) -> tuple[dict[str, str], dict[str, Any]]:
    """Give IPython the data and metadata of a picture, or of none if `thing` has no maze."""
    scene = scene_of(thing)
    if scene is None:
        return {}, {}
    sheet = lay_out(scene, ON_A_PAGE)
    # PNG, since a notebook that is not trusted hides SVG. At half size it is sharp on any screen.
    data = {"image/png": b64encode(encoded(picture(sheet))).decode(), "text/plain": repr(thing)}
    return data, {"image/png": {"width": sheet.width // 2, "height": sheet.height // 2}}


def scene_of(thing: object) -> Scene | None:
    match thing:
        case Maze():
            return maze_scene(thing)
        case Field():
            return heat_scene(thing) if thing._kind == "hauls" else distances_scene(thing)
        case Route():
            return route_scene(thing._maze, thing)
        case Placement() if thing._maze is not None:
            return heat_scene(placement_map(thing._maze), thing)
        case Exploration():
            return trace_scene(thing)
    return None
