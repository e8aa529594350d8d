"""Finding a shortest route blind."""

from mazekit.exploration.explorer import Explorer
from mazekit.exploration.strategies import STRATEGIES, Exploration, explore

__all__ = ["STRATEGIES", "Exploration", "Explorer", "explore"]
