"""The entry point of `mazekit`."""

from mazekit.cli.streams import tidy_exits


def main() -> None:
    with tidy_exits("mazekit"):
        # Imported here, so that Ctrl-C is quiet while Click loads too.
        from mazekit.cli.group import mazekit

        mazekit(prog_name="mazekit")
