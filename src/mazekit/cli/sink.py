"""Writing a maze to a command's OUT, which is `-` for standard output."""

import os
import sys

import click

from mazekit.cli.streams import emit, tell
from mazekit.errors import MazeError
from mazekit.files import replace_file
from mazekit.formats.registry import TARGETS
from mazekit.formats.writer import Conversion

output_option = click.option(
    "-o",
    "--output",
    type=click.Path(readable=False),
    default="-",
    metavar="OUT",
    help="The file to write, whole or not at all.  [default: standard output]",
)


def check_output(format: str, output: str) -> None:
    """Refuse, before any work is done, an output that does not suit the format."""
    ending = os.path.splitext(output)[1].lower()
    if ending in (".svg", ".gif", ".png") and ending != f".{format}":
        cause = f"the {format} format is no {ending} file; mazekit show draws pictures"
        raise MazeError(cause, file=output)
    if TARGETS[format].binary and output == "-" and sys.stdout and sys.stdout.isatty():
        raise MazeError(f"{format} is not text for a terminal; give -o OUT, or redirect the output")


def write_maze(conversion: Conversion, output: str) -> None:
    if output == "-":
        emit([conversion.content])
    else:
        replace_file(output, conversion.content)
    for change in conversion.changes:
        tell(f"note: {change}")
