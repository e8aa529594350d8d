"""`hw19 FILE`: print every cell's distance from the start, under the name that a course uses."""

import sys
from contextlib import suppress

from mazekit.cli.main import collect_garbage_seldom
from mazekit.cli.source import open_maze
from mazekit.cli.streams import BAD_INPUT, emit, emit_lines, tell, tidy_exits
from mazekit.formats.reader import EmptyError
from mazekit.formats.table import distance_table
from mazekit.search.distance_map import distances

USAGE = "Usage: hw19 [FILE]"


def main() -> None:
    collect_garbage_seldom()
    with tidy_exits("hw19"):
        file, *extra = sys.argv[1:] or ["-"]
        if extra:
            tell(f"hw19: give one file, not {len(extra) + 1}. {USAGE}")
            sys.exit(BAD_INPUT)
        if file in ("-h", "--help"):
            emit_lines(USAGE, "", "Print each cell's fewest steps from the start of a maze.")
            return
        # The course's tests include an empty file, and expect empty output.
        with suppress(EmptyError), open_maze(file) as reading:
            emit(distance_table(reading.maze, distances(reading.maze)))
