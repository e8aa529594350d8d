"""Seeded mazes."""

from mazekit.generate.recipe import ALGORITHMS, FORMATS, generate

__all__ = ["ALGORITHMS", "FORMATS", "generate"]
