"""Reading and writing mazes."""

from mazekit.formats.reader import READERS, Reading, load, parse, read, read_bytes
from mazekit.formats.writer import dumps

__all__ = ["READERS", "Reading", "dumps", "load", "parse", "read", "read_bytes"]
