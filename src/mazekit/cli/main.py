"""The entry point of `mazekit`."""

import atexit
import gc

from mazekit.cli.streams import tidy_exits

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # more than starting up makes


def main() -> None:
    collect_garbage_seldom()
    with tidy_exits("mazekit"):
        # Imported here, so that Ctrl-C is quiet while Click loads too.
        from mazekit.cli.group import mazekit

        mazekit(prog_name="mazekit")


def collect_garbage_seldom() -> None:
    """Spare a short command the cycle collector, which would take a fifth of its time.

    It would find nothing among freshly imported modules, and at exit the system frees everything.
    """
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
