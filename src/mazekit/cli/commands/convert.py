"""`mazekit convert`."""

import click

from mazekit.cli.options import file_argument, format_option, goal_option, start_option
from mazekit.cli.sink import check_output, output_option, write_maze
from mazekit.cli.source import open_maze
from mazekit.formats import TARGETS
from mazekit.formats.writer import convert
from mazekit.grid import Cell


@click.command("convert")
@file_argument
@click.option("--to", type=click.Choice(TARGETS), required=True, help="The format to write.")
@output_option
@start_option
@goal_option
@format_option
def command(
    file: str, to: str, output: str, start: Cell | None, goal: Cell | None, format: str | None
) -> None:
    """Write a maze in another format.

    Whatever the new format loses or changes is listed on standard error.
    """
    check_output(to, output)
    with open_maze(file, format, start, goal) as reading:
        conversion = convert(reading.maze, to)
    write_maze(conversion, output)
