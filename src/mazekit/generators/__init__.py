"""Seeded mazes."""

from mazekit.generators.recipe import ALGORITHMS, FORMATS, generate

__all__ = ["ALGORITHMS", "FORMATS", "generate"]
