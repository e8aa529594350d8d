"""Finding a shortest path blind: the maze is seen only through an `Explorer`."""

from mazekit.exploration.explorer import Explorer
from mazekit.exploration.strategies import STRATEGIES, Exploration, explore
