"""The former home of `convert`, until its last caller imports it from `writer`."""

from mazekit.formats.registry import TARGETS
from mazekit.formats.writer import convert

__all__ = ["TARGETS", "convert"]
