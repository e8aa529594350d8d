"""The cases for `path`.

Each call to the referee takes time, and a depth-first solver comes back to a cell often. So the
large cases have few loops, or little floor.
"""

from functools import partial

from mazekit._kernels.splitmix64 import SplitMix64
from mazekit.judge.recipes import Recipe, Recipes, drawn, generated
from mazekit.judge.sketch import Sketch, cells_with, marked, room, turned, winding

_random = partial(generated, "goal")
_WAYS = ("north", "east", "south", "west")


def _turned_at_random(recipe: Recipe) -> Recipe:
    """The generator always starts at the top left, which would favour one order of directions."""
    return lambda rng, side: turned(recipe(rng, side), rng.below(4))


def _goal_walled_in(rng: SplitMix64, side: int) -> Sketch:
    sketch = _random(15, 15, loops=0.1)(rng, side)
    ((row, col),) = cells_with(sketch, "X")
    return marked(sketch, [(row - 1, col), (row, col - 1), (row + 1, col), (row, col + 1)], "#")


def _long_corridor(_rng: SplitMix64, side: int) -> Sketch:
    sketch = marked(winding(min(side, 51), "#", " "), [(1, 1)], "S")
    last = len(sketch) - 2
    return marked(sketch, [(last, last if last % 4 == 1 else 1)], "X")


def _largest(rng: SplitMix64, side: int) -> Sketch:
    """One corridor runs round solid rock, and the two ways along it differ by four steps."""
    rock = [(row, col) for row in range(2, side - 2) for col in range(2, side - 2)]
    sketch = marked(room(side, side, "#", " "), rock, "#")
    sketch = marked(marked(sketch, [(1, 1)], "S"), [(side - 2, side - 4)], "X")
    return turned(sketch, rng.below(4))


_ONE_WAY = ("#####", "##X##", "#   #", "# S #", "#   #", "#####")
_SHORT_WAY = ("#########", "#   X   #", "# # ### #", "# #  ## #", "# ## ## #", "#   S   #",
              "#### ## #", "####    #", "#########")  # fmt: skip

# fmt: off
USUAL: Recipes = {
    "smallest": drawn(
        "####",
        "#SX#",
        "####"),
    "one-route": drawn(
        "#####",
        "#S  #",
        "### #",
        "#  X#",
        "#####"),
    "ties": drawn(
        "#####",
        "#S  #",
        "# # #",
        "#  X#",
        "#####"),
    "no-route-start-walled-in": drawn(
        "#####",
        "#S# #",
        "### #",
        "#  X#",
        "#####"),
    "no-route-wall-across": drawn(
        "#######",
        "#S #  #",
        "#  #  #",
        "#  # X#",
        "#######"),
    "no-diagonal-steps": drawn(
        "######",
        "#S#X #",
        "#  # #",
        "#    #",
        "######"),
    **{f"goal-to-the-{way}": drawn(*_ONE_WAY, turns=n) for n, way in enumerate(_WAYS)},
    **{f"short-way-begins-{way}": drawn(*_SHORT_WAY, turns=n) for n, way in enumerate(_WAYS)},
    "route-leads-away-first": drawn(
        "#######",
        "#  S#X#",
        "# ### #",
        "#     #",
        "#######"),
    "dead-ends": drawn(
        "#########",
        "#   # # #",
        "# #S    #",
        "### ### #",
        "#     #X#",
        "#########"),
    "nearer-way-is-longer": drawn(
        "###########",
        "#         #",
        "# ####### #",
        "# S #   #X#",
        "### # # # #",
        "### # # # #",
        "###   #   #",
        "###########"),
    "loops-in-a-row": drawn(
        "###########",
        "#   #     #",
        "# # # ### #",
        "#S      # #",
        "# ### #  X#",
        "#     #####",
        "###########"),
    "open-room": drawn(
        "########",
        "#      #",
        "# S    #",
        "#      #",
        "#    X #",
        "#      #",
        "########"),
    "random-corridors": _turned_at_random(_random(11, 13)),
    "random-loops": _turned_at_random(_random(13, 15, loops=0.25)),
    "random-cave": _turned_at_random(_random(14, 14, algorithm="scatter", walls=0.3)),
    "random-large-loops": _turned_at_random(_random(31, 31, loops=0.04)),
    "no-route-goal-walled-in": _turned_at_random(_goal_walled_in),
    "wide": _random(5, 200),
    "tall": _random(200, 5),
    "long-corridor": _turned_at_random(_long_corridor),
    "largest": _largest,
}
# fmt: on

HARD: Recipes = {
    "hard-cave": _turned_at_random(_random(60, 60, algorithm="scatter", walls=0.15)),
    "hard-loops": _turned_at_random(_random(81, 81, loops=0.4)),
}
