"""Random mazes from a seed: `generate` checks its options, lays out walls, and adds the rest."""

import operator
import os
from numbers import Real
from typing import Any, Literal, TypeAlias, get_args

from mazekit.errors import MazeError, require_choice
from mazekit.generators.builder import GridBuilder
from mazekit.generators.corridors import CARVERS, carve_corridors
from mazekit.generators.open_ground import OPEN_GROUND
from mazekit.generators.populate import with_exit, with_goal, with_treasure
from mazekit.grid import require_size
from mazekit.maze import Maze

Algorithm: TypeAlias = Literal["backtracker", "prim", "kruskal", "wilson", "caves", "scatter"]
CourseFormat: TypeAlias = Literal["goal", "bricks", "treasure"]
ALGORITHMS: tuple[Algorithm, ...] = get_args(Algorithm)
FORMATS: tuple[CourseFormat, ...] = get_args(CourseFormat)


def generate(
    rows: int,
    cols: int,
    *,
    algorithm: Algorithm = "backtracker",
    seed: int | None = None,
    format: CourseFormat = "goal",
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

    A seed gives the same maze everywhere. Global random state is neither read nor changed. A size
    below 3x3, an unknown name, or a share that is out of range or does not apply raises MazeError.

    >>> generate(21, 41, seed=1)
    <Maze 21x41, start 1,1, goal 19,39>
    """
    require_choice("algorithm", algorithm, ALGORITHMS)
    require_choice("format", format, FORMATS)
    is_carved, has_treasure = algorithm in CARVERS, format == "treasure"
    loops = _share("loops", loops, 0, is_carved, f"the {algorithm} algorithm")
    lay_out, default_walls = OPEN_GROUND.get(algorithm, (None, 0))
    walls = _share("walls", walls, default_walls, not is_carved, f"the {algorithm} algorithm")
    treasure = _share("treasure", treasure, 0.2, has_treasure, f"the {format} format")
    monsters = _share("monsters", monsters, 0.01, has_treasure, f"the {format} format")
    builder = _new_builder(rows, cols, seed)
    component = lay_out(builder, walls) if lay_out else carve_corridors(builder, algorithm, loops)
    if has_treasure:
        return with_treasure(builder, component, treasure, monsters)
    return (with_exit if format == "bricks" else with_goal)(builder, component)


def _new_builder(rows: int, cols: int, seed: int | None) -> GridBuilder:
    rows, cols = _whole_number("rows", rows), _whole_number("cols", cols)
    if rows < 3 or cols < 3:
        raise MazeError(f"a walled maze is at least 3x3, not {rows}x{cols}")
    require_size(rows, cols)
    seed = int.from_bytes(os.urandom(8)) if seed is None else _whole_number("seed", seed)
    return GridBuilder(rows, cols, seed % 2**64)


def _whole_number(name: str, number: Any) -> int:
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
