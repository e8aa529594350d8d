"""Exact, fast answers about grid mazes.

The names listed here are the public interface; the modules behind them are not.
"""

from mazekit.errors import MazeError
from mazekit.exploration import Exploration, Explorer, explore
from mazekit.field import Field
from mazekit.formats import dumps, load, parse
from mazekit.generators import generate
from mazekit.grid import Cell, Direction
from mazekit.maze import Maze
from mazekit.monster import Placement, collect_treasure, place_monster, placement_map
from mazekit.search import Route, Router, distances, shortest_path

__version__ = "0.1.0"

__all__ = [
    "Cell",
    "Direction",
    "Exploration",
    "Explorer",
    "Field",
    "Maze",
    "MazeError",
    "Placement",
    "Route",
    "Router",
    "collect_treasure",
    "distances",
    "dumps",
    "explore",
    "generate",
    "load",
    "parse",
    "place_monster",
    "placement_map",
    "shortest_path",
]
