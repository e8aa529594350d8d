"""The ways to make a case's maze: from a drawing, or from the generator."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from mazekit._kernels.splitmix64 import SplitMix64
from mazekit.describe import info
from mazekit.generators import CourseFormat, generate
from mazekit.judge.sketch import Sketch, sketch_of, turned

# A recipe makes a maze from random numbers and the longest side allowed. If the maze comes out
# larger than that, the suite leaves it out.
Recipe: TypeAlias = Callable[[SplitMix64, int], Sketch]
Recipes: TypeAlias = dict[str, Recipe]  # by the names of their cases

CORNERS = ("top-left", "top-right", "bottom-right", "bottom-left")


def drawn(*rows: str, turns: int | None = None, mirror: bool = True) -> Recipe:
    """Vary a drawing: mirror it or not, turn it unless `turns` is fixed, and fill each `$`."""

    def recipe(rng: SplitMix64, _side: int) -> Sketch:
        sketch = [row[::-1] for row in rows] if mirror and rng.below(2) else list(rows)
        return with_worths(rng, turned(sketch, rng.below(4) if turns is None else turns))

    return recipe


def with_worths(rng: SplitMix64, sketch: Sketch) -> Sketch:
    """Turn each `$` into treasure worth 2 to 9, so that a drawn `1` is always worth less."""
    return [re.sub(r"\$", lambda _: str(2 + rng.below(8)), row) for row in sketch]


def generated(
    format: CourseFormat, rows: int, cols: int, loops: float = 0, **options: Any
) -> Recipe:
    """Generate a maze, scaled down in proportion if it must be. With `loops`, it has some."""

    def recipe(rng: SplitMix64, side: int) -> Sketch:
        longest = max(rows, cols, side)
        size = [max(5, length * side // longest) for length in (rows, cols)]
        if rows != cols and size[0] == size[1]:
            size = [rows, cols]  # better left out than tested as a square
        make = partial(generate, *size, format=format, **options)
        share = loops
        maze = make(seed=rng.bits(), loops=share)
        while share and not info(maze).loops:  # a small share of a small maze can be none
            share = min(1, 2 * share)
            maze = make(seed=rng.bits(), loops=share)
        return sketch_of(maze, format)

    return recipe
