"""Reading and writing mazes. `registry` lists the formats, and says how to add one."""

from mazekit.formats.reader import Reading, load, parse, read, read_bytes
from mazekit.formats.registry import FORMATS, TARGETS
from mazekit.formats.writer import dumps
