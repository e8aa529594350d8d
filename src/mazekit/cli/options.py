"""Arguments and options that several commands share."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from mazekit.errors import MazeError
from mazekit.formats.legend import as_legend, parse_costs
from mazekit.formats.registry import FORMATS
from mazekit.grid import OCTILE, Cell, Diagonal


class CellType(click.ParamType):  # type: ignore[type-arg]  # generic only from Click 8.4
    name = "R,C"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Cell:
        pair = re.fullmatch(r"[\s(\[]*(-?\d{1,18})\s*[,\s]\s*(-?\d{1,18})[\s)\]]*", str(value))
        if not pair:
            self.fail(f"{value!r} is not a cell; write its row and column like 3,4", param, ctx)
        return Cell(int(pair[1]), int(pair[2]))


def _parsed_by(parse: Callable[[str], object]) -> Callable[..., object]:
    def callback(_ctx: click.Context, _option: click.Parameter, text: str | None) -> object:
        try:
            return None if text is None else parse(text)
        except MazeError as error:
            raise click.BadParameter(error.cause) from None

    return callback


CELL = CellType()

file_argument = click.argument("file", default="-", type=click.Path(readable=False))
format_option = click.option(
    "--format",
    type=click.Choice(list(FORMATS)),
    metavar="F",
    help=f"The file's format: {', '.join(FORMATS)}.  [default: detected]",
)
legend_option = click.option(
    "--legend",
    callback=_parsed_by(as_legend),
    metavar="L",
    help='What the symbols mean, like "wall=X floor=O start=A goal=B".  [default: inferred]',
)
costs_option = click.option(
    "--costs",
    callback=_parsed_by(parse_costs),
    metavar="C",
    help='Symbols that are floor with a cost to enter, like "~=3 ^=5".  [default: all cost 1]',
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
start_option = click.option("--start", type=CELL, help="Start here, not at the maze's own start.")
_goal_option = click.option("--goal", type=CELL, help="End here, not at the maze's own goal.")


def maze_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that say how to read FILE. A command passes them on to `open_maze`."""
    return start_option(_goal_option(format_option(legend_option(costs_option(command)))))


def diagonal_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options for diagonal steps. The command gets one `diagonal`: False, or a rule."""

    @click.option("--diagonal", is_flag=True, help="Allow diagonal steps.")
    @click.option("--cut-corners", is_flag=True, help="Let a diagonal step pass beside walls.")
    @click.option(
        "--diagonal-cost",
        type=float,
        metavar="X",
        help="The length of a diagonal step, from 1 to 2.  [default: 1.414]",
    )
    @wraps(command)
    def with_rule(
        diagonal: bool, cut_corners: bool, diagonal_cost: float | None, **others: Any
    ) -> None:
        if not diagonal and (cut_corners or diagonal_cost is not None):
            name = "--cut-corners" if cut_corners else "--diagonal-cost"
            raise click.UsageError(f"{name} needs --diagonal")
        try:
            rule = Diagonal(OCTILE.cost if diagonal_cost is None else diagonal_cost, cut_corners)
        except MazeError as error:
            raise click.BadParameter(error.cause, param_hint="'--diagonal-cost'") from None
        command(diagonal=diagonal and rule, **others)

    return with_rule
