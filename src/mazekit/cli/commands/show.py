"""`mazekit show`."""

import inspect
import os
import shutil
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

import click

from mazekit.cli.options import file_argument, format_option, goal_option, start_option
from mazekit.cli.progress import track
from mazekit.cli.source import open_maze
from mazekit.cli.streams import NEGATIVE_ANSWER, emit, tell
from mazekit.exploration import STRATEGIES, explore
from mazekit.files import replace_file
from mazekit.grid import Cell
from mazekit.maze import Maze
from mazekit.monster import placement_map
from mazekit.search import distances, shortest_path

if TYPE_CHECKING:
    from mazekit.render.scene import Scene
    from mazekit.render.terminal import Screen

OVERLAYS = ("route", "distances", "monster", "explore")
ENDINGS = (".svg", ".png", ".gif")
MOST_FRAMES = 80
_CELLS_IN_ALL_FRAMES = 2**29  # a huge maze gets fewer frames
_DEFAULT_STRATEGY: str = inspect.signature(explore).parameters["strategy"].default


class _Showing(NamedTuple):
    """An answer, ready to be drawn still or moving. `lack` says why it is a negative one."""

    still: Callable[[], "Scene"]
    frames: Callable[[int], Iterable["Scene"]] = lambda _count: ()
    lack: str | None = None


@click.command("show")
@file_argument
@click.option("--overlay", type=click.Choice(OVERLAYS), help="The answer to draw on the maze.")
@click.option(
    "--strategy",
    type=click.Choice(list(STRATEGIES)),
    help=f"How the explore overlay explores.  [default: {_DEFAULT_STRATEGY}]",
)
@click.option(
    "-o",
    "--output",
    metavar="PICTURE",
    type=click.Path(readable=False),
    help="Write an .svg, a .png or an animated .gif, in place of printing.",
)
@start_option
@goal_option
@format_option
def command(
    file: str,
    overlay: str | None,
    strategy: str | None,
    output: str | None,
    start: Cell | None,
    goal: Cell | None,
    format: str | None,
) -> None:
    """Draw a maze, in the terminal or as a picture.

    If the overlay finds no route or no legal cell, the drawing says so and the status is 1.
    """
    overlay = overlay or ("explore" if strategy else None)
    ending = None if output is None else _ending(output)
    if strategy and overlay != "explore":
        raise click.UsageError(f"--strategy is for --overlay explore, not {overlay}")
    if ending == ".gif" and overlay == "monster":
        raise click.UsageError("the monster overlay does not move; write it to a .png or an .svg")
    if output and file != "-" and os.path.exists(output) and os.path.samefile(file, output):
        raise click.UsageError("the picture would replace the maze; give -o another name")
    with open_maze(file, format, start, goal) as reading:
        if ending == ".gif" and not overlay:
            overlay = "route" if reading.maze.goals else "distances"
        showing = _solve(reading.maze, overlay, strategy or _DEFAULT_STRATEGY)
    if output is None:
        _print(showing.still())
    else:
        replace_file(output, _picture(showing, ending, reading.maze))
    if showing.lack:
        tell(f"mazekit: {showing.lack}")
        sys.exit(NEGATIVE_ANSWER)


def _ending(output: str) -> str:
    for ending in ENDINGS:
        if output.lower().endswith(ending):
            return ending
    raise click.BadParameter(f"{output!r} must end in .svg, .png or .gif", param_hint="'-o'")


def _solve(maze: Maze, overlay: str | None, strategy: str) -> _Showing:
    from mazekit.render import heat, overlays, trace
    from mazekit.render.palette import CellKind

    if overlay is None:
        return _Showing(lambda: overlays.maze_scene(maze))
    if overlay == "monster":
        scene = heat.heat_scene(placement_map(maze))
        return _Showing(
            lambda: scene, lack=None if CellKind.NEW_MONSTER in scene.keys else "no legal cell"
        )
    if overlay == "distances":
        field = distances(maze)
        return _Showing(
            lambda: overlays.distances_scene(field),
            lambda count: overlays.flood_frames(field, count),
        )
    if overlay == "explore":
        exploration = explore(maze, strategy)
        return _Showing(
            lambda: trace.trace_scene(exploration, strategy),
            lambda count: trace.trace_frames(exploration, strategy, count),
            None if exploration.route else "no route",
        )
    route = shortest_path(maze)
    return _Showing(
        lambda: overlays.route_scene(maze, route),
        lambda count: overlays.search_frames(maze, route, count),
        None if route else "no route",
    )


def _picture(showing: _Showing, ending: str | None, maze: Maze) -> bytes:
    from mazekit.render.raster import gif, png
    from mazekit.render.svg import svg

    if ending == ".gif":
        count = min(max(_CELLS_IN_ALL_FRAMES // (maze.rows * maze.cols), 12), MOST_FRAMES)
        return gif(track(showing.frames(count), count, "Drawing frames"))
    return svg(showing.still()) if ending == ".svg" else png(showing.still())


def _print(scene: "Scene") -> None:
    from mazekit.render.terminal import lines

    emit(f"{line}\n".encode() for line in lines(scene, _screen()))


def _screen() -> "Screen":
    from mazekit.render.terminal import Screen

    if sys.stdout is None or not sys.stdout.isatty():
        return Screen()
    width = shutil.get_terminal_size().columns
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return Screen(width)
    colours = 2**24 if os.environ.get("COLORTERM") in ("truecolor", "24bit") else 256
    return Screen(width, colours, has_blocks=sys.stdout.encoding.lower().startswith("utf"))
