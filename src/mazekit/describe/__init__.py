"""What a maze is like, and which rules of its format it breaks."""

from mazekit.describe.rules import broken_rules
from mazekit.describe.shape import Statistics, shape_of

__all__ = ["Statistics", "broken_rules", "shape_of"]
