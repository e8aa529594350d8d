"""The cases for `distances`. The exit is in the top row, so a drawing is never turned."""

from functools import partial

from mazekit._kernels.splitmix64 import SplitMix64
from mazekit.judge.recipes import CORNERS, Recipes, drawn, generated
from mazekit.judge.sketch import Sketch, marked, room, turned, winding

_upright = partial(drawn, turns=0)
_random = partial(generated, "bricks")


def _with_exit(rng: SplitMix64, sketch: Sketch) -> Sketch:
    return marked(sketch, [(0, 1 + rng.below(len(sketch[0]) - 2))], " ")


def _start_in_corner(turns: int, rng: SplitMix64, _side: int) -> Sketch:
    return _with_exit(rng, turned(["bbbbbb", "bs   b", "b bb b", "b    b", "bbbbbb"], turns))


def _one_row(rng: SplitMix64, side: int) -> Sketch:
    return _with_exit(rng, marked(room(3, side, "b", " "), [(1, 1 + rng.below(side - 2))], "s"))


def _one_column(rng: SplitMix64, side: int) -> Sketch:
    return _with_exit(rng, marked(room(side, 3, "b", " "), [(1 + rng.below(side - 2), 1)], "s"))


def _long_corridor(rng: SplitMix64, side: int) -> Sketch:
    return _with_exit(rng, marked(winding(side, "b", " "), [(1, 1)], "s"))


def _large_sealed_floor(rng: SplitMix64, side: int) -> Sketch:
    """At the largest size the mark for floor out of reach has five digits, and needs 16 bits."""
    sketch = marked(room(side, side, "b", " "), [(2, col) for col in range(side)], "b")
    return _with_exit(rng, marked(sketch, [(1, 1)], "s"))


# fmt: off
USUAL: Recipes = {
    "smallest": _upright(
        "b b",
        "bsb",
        "bbb"),
    "one-route": _upright(
        "b bbb",
        "b   b",
        "bbb b",
        "bs  b",
        "bbbbb"),
    "open-room": _upright(
        "bbb b",
        "b   b",
        "b s b",
        "b   b",
        "bbbbb"),
    "start-walled-in": _upright(
        "bbb b",
        "b b b",
        "bbb b",
        "bsb b",
        "bbbbb"),
    "sealed-floor": _upright(
        "b bbbb",
        "b sb b",
        "b bb b",
        "b b  b",
        "bbbbbb"),
    "sealed-exit": _upright(
        "bbbb b",
        "bs b b",
        "b  b b",
        "b bb b",
        "bbbbbb"),
    "wall-below-exit": _upright(
        "bbb bb",
        "b bb b",
        "b    b",
        "b s  b",
        "bbbbbb"),
    "floor-beyond-exit": _upright(
        "bb bbbb",
        "bs    b",
        "bbbbb b",
        "b     b",
        "bbbbbbb"),
    "exit-at-left-end": _upright(
        "b bbbb",
        "b  b b",
        "bb  sb",
        "bbbbbb", mirror=False),
    "exit-at-right-end": _upright(
        "bbbb b",
        "b b  b",
        "bs  bb",
        "bbbbbb", mirror=False),
    **{f"start-at-{at}": partial(_start_in_corner, n) for n, at in enumerate(CORNERS)},
    "no-diagonal-steps": _upright(
        "b bbbb",
        "b b  b",
        "bs b b",
        "b b  b",
        "bbbbbb"),
    "two-routes": _upright(
        "bbbbb b",
        "b     b",
        "b bbb b",
        "b b   b",
        "b b bbb",
        "b s   b",
        "bbbbbbb"),
    "spiral": _upright(
        "b bbbbbbb",
        "b       b",
        "bbbbbbb b",
        "b     b b",
        "b bbb b b",
        "b bs  b b",
        "b bbbbb b",
        "b       b",
        "bbbbbbbbb"),
    "random-corridors": _random(9, 11),
    "random-loops": _random(13, 11, loops=0.3),
    "random-cave": _random(16, 18, algorithm="scatter", walls=0.35),
    "random-large-loops": _random(41, 61, loops=0.1),
    "one-row": _one_row,
    "one-column": _one_column,
    "long-corridor": _long_corridor,
    "large-sealed-floor": _large_sealed_floor,
    "largest": _random(200, 200, loops=0.02),
}
# fmt: on

# A search that takes a cell again whenever it finds a shorter way is slow on open ground.
HARD: Recipes = {
    "hard-open-room": _random(200, 200, algorithm="scatter", walls=0),
    "hard-cave": _random(200, 200, algorithm="scatter", walls=0.1),
}
