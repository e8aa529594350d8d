"""Finding a shortest route blind."""

from mazekit.explore.expedition import STRATEGIES, Exploration, explore
from mazekit.explore.explorer import Explorer

__all__ = ["STRATEGIES", "Exploration", "Explorer", "explore"]
