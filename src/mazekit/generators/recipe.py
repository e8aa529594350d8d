"""From options to a finished maze."""

import operator
import os
from numbers import Real
from typing import Any

from mazekit.errors import MazeError, require_choice
from mazekit.generators.builder import GridBuilder
from mazekit.generators.corridors import CARVERS, carve_corridors
from mazekit.generators.open_ground import GROUNDS
from mazekit.generators.populate import with_exit, with_goal, with_treasure
from mazekit.grid import require_size
from mazekit.maze import Maze

ALGORITHMS = (*CARVERS, *GROUNDS)
FORMATS = ("goal", "bricks", "treasure")


def generate(
    rows: int,
    cols: int,
    *,
    algorithm: str = "backtracker",
    seed: int | None = None,
    format: str = "goal",
    loops: float | None = None,
    walls: float | None = None,
    treasure: float | None = None,
    monsters: float | None = None,
) -> Maze:
    """Make a walled maze of `rows` by `cols` tiles that is legal in `format`.

    "backtracker", "prim", "kruskal" and "wilson" carve a perfect maze, and `loops` then removes
    that share of the walls between its rooms. "scatter" makes the share `walls` (0.2) of an open
    room wall, and "caves" smooths such walls (0.42) into one cave. In the treasure format, the
    shares `treasure` (0.2) and `monsters` (0.01) of the floor hold those.

    A seed gives the same maze everywhere. Global random state is neither read nor changed.

    >>> generate(21, 41, seed=1)
    <Maze 21x41, start 1,1, goal 19,39>
    """
    require_choice("algorithm", algorithm, ALGORITHMS)
    require_choice("format", format, FORMATS)
    carved, treasured = algorithm in CARVERS, format == "treasure"
    loops = _share("loops", loops, 0, carved, f"the {algorithm} algorithm")
    lay_out, usual_walls = GROUNDS.get(algorithm, (None, 0))
    walls = _share("walls", walls, usual_walls, not carved, f"the {algorithm} algorithm")
    treasure = _share("treasure", treasure, 0.2, treasured, f"the {format} format")
    monsters = _share("monsters", monsters, 0.01, treasured, f"the {format} format")
    site = _site(rows, cols, seed)
    part = lay_out(site, walls) if lay_out else carve_corridors(site, algorithm, loops)
    if treasured:
        return with_treasure(site, part, treasure, monsters)
    return with_exit(site, part) if format == "bricks" else with_goal(site, part)


def _site(rows: int, cols: int, seed: int | None) -> GridBuilder:
    rows, cols = _whole("rows", rows), _whole("cols", cols)
    if rows < 3 or cols < 3:
        raise MazeError(f"a walled maze is at least 3x3, not {rows}x{cols}")
    require_size(rows, cols)
    seed = int.from_bytes(os.urandom(8)) if seed is None else _whole("seed", seed)
    return GridBuilder(rows, cols, seed % 2**64)


def _whole(name: str, number: Any) -> int:
    try:
        return operator.index(number)
    except TypeError:
        raise MazeError(f"{name} must be a whole number, not {number!r}") from None


def _share(name: str, share: Any, default: float, applies: bool, context: str) -> float:
    if share is None:
        return default
    if not (isinstance(share, Real) and 0 <= float(share) <= 1):
        raise MazeError(f"{name} is a share from 0 to 1, not {share!r}")
    if share and not applies:
        raise MazeError(f"{name} does not apply to {context}")
    return float(share)
