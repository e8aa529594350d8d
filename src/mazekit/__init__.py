"""Exact, fast answers about grid mazes.

The names listed here are the public interface; the modules behind them are not.
"""

import sys
from importlib import import_module
from types import ModuleType

from mazekit.errors import MazeError
from mazekit.exploration import Exploration, Explorer, explore
from mazekit.field import Field
from mazekit.formats import dumps, load, parse
from mazekit.generators import generate
from mazekit.grid import Cell, Direction
from mazekit.maze import Maze
from mazekit.monster import Placement, collect_treasure, place_monster, placement_map
from mazekit.search import Route, Router, distances, shortest_path

__version__ = "0.2.0"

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


def _alias(old: str, new: str) -> None:
    """Let pickles that name the module `old` find its contents in `new`, imported on first use."""

    def forward(name: str) -> object:
        if name.startswith("_"):  # tools probe every loaded module for `__file__` and the like
            raise AttributeError(name)
        return getattr(import_module(f"mazekit.{new}"), name)

    # Importing a real `explore` package would replace the function `mazekit.explore` with it.
    # Python does not do that for a module that it finds in `sys.modules` already.
    sys.modules[f"mazekit.{old}"] = module = ModuleType(f"mazekit.{old}")
    vars(module)["__getattr__"] = forward


_alias("explore", "exploration")
_alias("explore.expedition", "exploration")
_alias("explore.explorer", "exploration.explorer")
_alias("generate", "generators")
_alias("generate.recipe", "generators")
