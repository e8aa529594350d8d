"""`mazekit show`."""

import os
import sys
from collections.abc import Callable
from typing import Any

import click

from mazekit.cli.options import file_argument, maze_options
from mazekit.cli.progress import track
from mazekit.cli.source import open_maze
from mazekit.cli.streams import NEGATIVE_ANSWER, emit, tell
from mazekit.files import replace_file
from mazekit.render.overlays import OVERLAYS, default_animation
from mazekit.render.scene import Overlay

_FEWEST_FRAMES, _MOST_FRAMES = 12, 80
_CELLS_IN_ALL_FRAMES = 2**29  # a huge maze gets fewer frames


def _overlay_options(function: Callable[..., None]) -> Callable[..., None]:
    """Add the options that the overlays declare."""
    for overlay in reversed(OVERLAYS.values()):
        for name, help, choices, default in reversed(overlay.options):
            help += f"  [default: {default}]"
            function = click.option(f"--{name}", type=click.Choice(choices), help=help)(function)
    return function


@click.command("show")
@file_argument
@click.option("--overlay", type=click.Choice(OVERLAYS), help="The answer to draw on the maze.")
@_overlay_options
@click.option(
    "-o",
    "--output",
    metavar="PICTURE",
    type=click.Path(readable=False),
    help="Write an .svg, a .png or an animated .gif, in place of printing.",
)
@maze_options
def command(file: str, overlay: str | None, output: str | None, **source: Any) -> None:
    """Draw a maze, in the terminal or as a picture.

    If the overlay finds no route or no legal cell, the drawing says so and the status is 1.
    """
    options = {x.name: source.pop(x.name) for each in OVERLAYS.values() for x in each.options}
    ending = None if output is None else _ending(output)
    overlay = _chosen_overlay(overlay, options)
    chosen = OVERLAYS[overlay] if overlay else Overlay
    if ending == ".gif" and not chosen.is_animated:
        raise click.UsageError(
            f"the {overlay} overlay does not move; write it to a .png or an .svg"
        )
    if output and file != "-" and os.path.exists(output) and os.path.samefile(file, output):
        raise click.UsageError("the picture would replace the maze; give -o another name")
    with open_maze(file, **source) as reading:
        if ending == ".gif" and not overlay:
            chosen = default_animation(reading.maze)
        values = {option.name: options[option.name] or option.default for option in chosen.options}
        answer = chosen.solve(reading.maze, **values)
    if output is None:
        from mazekit.render.terminal import lines, screen_of

        emit(f"{line}\n".encode() for line in lines(answer.scene(), screen_of(sys.stdout)))
    else:
        replace_file(output, _picture(answer, ending))
    if message := answer.negative_answer():
        tell(f"mazekit: {message}")
        sys.exit(NEGATIVE_ANSWER)


def _chosen_overlay(chosen: str | None, options: dict[str, str | None]) -> str | None:
    """Let an overlay's own option imply that overlay, and refuse it beside any other."""
    for name, overlay in OVERLAYS.items():
        for option in overlay.options:
            if options[option.name] and (chosen := chosen or name) != name:
                raise click.UsageError(f"--{option.name} is for --overlay {name}, not {chosen}")
    return chosen


def _ending(output: str) -> str:
    for ending in (".svg", ".png", ".gif"):
        if output.lower().endswith(ending):
            return ending
    raise click.BadParameter(f"{output!r} must end in .svg, .png or .gif", param_hint="'-o'")


def _picture(answer: Overlay, ending: str | None) -> bytes:
    from mazekit.render.raster import gif, png
    from mazekit.render.svg import svg

    if ending == ".gif":
        cells = answer.maze.rows * answer.maze.cols
        count = min(max(_CELLS_IN_ALL_FRAMES // cells, _FEWEST_FRAMES), _MOST_FRAMES)
        return gif(track(answer.frames(count), count, "Drawing frames"))
    return svg(answer.scene()) if ending == ".svg" else png(answer.scene())
