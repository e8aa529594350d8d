"""The ways to make a case's maze: from a drawing, or from the generator."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias, TypeVar

from mazekit._kernels.splitmix64 import SplitMix64
from mazekit.describe.shape import shape_of
from mazekit.generators import generate
from mazekit.judge.problems import FORMATS, rows_of
from mazekit.judge.sketch import Sketch, mirrored, turned, walled

Item = TypeVar("Item")

# From rng and the longest side allowed to a maze. One that comes out larger is left out.
Recipe: TypeAlias = Callable[[SplitMix64, int], Sketch]

SIDES = ("top-row", "right-column", "bottom-row", "left-column")
CORNERS = ("top-left", "top-right", "bottom-right", "bottom-left")


def pick(rng: SplitMix64, items: Sequence[Item]) -> Item:
    return items[rng.below(len(items))]


def drawn(*rows: str, turns: int | None = None, mirror: bool = True) -> Recipe:
    """Vary a drawing: mirror it or not, turn it unless `turns` is fixed, and fill each `$`."""

    def recipe(rng: SplitMix64, _side: int) -> Sketch:
        sketch = mirrored(list(rows)) if mirror and rng.below(2) else list(rows)
        return with_worths(rng, turned(sketch, rng.below(4) if turns is None else turns))

    return recipe


def with_worths(rng: SplitMix64, sketch: Sketch) -> Sketch:
    """Turn each `$` into treasure worth 2 to 9, so that a drawn `1` is always worth less."""
    return [
        "".join(pick(rng, "23456789") if mark == "$" else mark for mark in row) for row in sketch
    ]


def generated(problem: str, rows: int, cols: int, loops: float = 0, **options: Any) -> Recipe:
    """Generate a maze, scaled down in proportion if it must be. With `loops`, it has some."""

    def recipe(rng: SplitMix64, side: int) -> Sketch:
        longest = max(rows, cols, side)
        size = [max(5, length * side // longest) for length in (rows, cols)]
        if rows != cols and size[0] == size[1]:
            size = [rows, cols]  # too large, but it would lose its point as a square
        make = partial(generate, *size, format=FORMATS[problem], **options)
        share = loops
        maze = make(seed=rng.bits(), loops=share)
        while share and not shape_of(maze).loops:  # a small share of a small maze can be none
            share = min(1, 2 * share)
            maze = make(seed=rng.bits(), loops=share)
        return rows_of(problem, maze)

    return recipe


def winding(side: int, wall: str, floor: str) -> Sketch:
    """Draw one corridor from 1,1 that sweeps to and fro down a square, of odd side."""
    width = side - 2 - (1 - side % 2)
    door = wall * (width - 1) + floor
    sweep = [floor * width, door, floor * width, door[::-1]]
    return walled([sweep[row % 4] for row in range(width)], wall)


def room(rows: int, cols: int, wall: str, floor: str) -> Sketch:
    return walled([floor * (cols - 2)] * (rows - 2), wall)
