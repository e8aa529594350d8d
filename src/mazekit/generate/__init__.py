"""Seeded mazes."""

from mazekit.generate.recipe import ALGORITHMS, generate

__all__ = ["ALGORITHMS", "generate"]
