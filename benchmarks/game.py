"""A game's calls on a cave: a turn beside tcod, choke points beside networkx, and a short range."""

import random
from functools import partial
from typing import Any

import networkx
import numpy
import tcod.path

import mazekit
from benchmarks.measure import compare, medians, report
from mazekit import Cell, Diagonal, Maze

SIDE, ENEMIES, RANGE = 256, 200, 6
REPEATS = 200  # of a call that is too quick to time alone
# Each of our rules, with tcod's for the same steps. Its costs are whole numbers.
RULES = {
    "4-way": (False, 1, 0),
    "8-way": (Diagonal(cost=1.5, cut_corners=True), 2, 3),
}
STEPS = numpy.array([(-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)])


def floor_cells(maze: Maze) -> list[Cell]:
    return [Cell(*cell) for cell in numpy.argwhere(maze).tolist()]


def our_turn(maze: Maze, tower: Cell, enemies: Any, **terrain: Any) -> tuple[Any, Any]:
    flow = mazekit.flow_field(maze.replace(walls=[tower]), **terrain)
    return flow, flow.next(enemies)


def tcod_turn(
    costs: Any, goal: Cell, tower: Cell, enemies: Any, straight: int, diagonal: int
) -> tuple[Any, Any]:
    """Step all the enemies at once in NumPy, which is far quicker than tcod's `hillclimb2d`."""
    costs[tower] = 0
    spent = tcod.path.maxarray(costs.shape, dtype=numpy.int32)
    spent[goal] = 0
    tcod.path.dijkstra2d(spent, costs, straight, diagonal, out=spent)
    around = enemies[:, None] + STEPS[: 8 if diagonal else 4]
    lowest = spent[around[..., 0], around[..., 1]].argmin(axis=1)
    return spent, around[numpy.arange(len(enemies)), lowest]


def turns(cave: Maze) -> None:
    cells = [cell for cell in floor_cells(cave) if cell not in (cave.start, cave.goal)]
    tower, *placed = random.Random(1).sample(cells, ENEMIES + 1)
    enemies, costs = numpy.array(placed), numpy.asarray(cave, numpy.int8)
    for name, (rule, straight, diagonal) in RULES.items():
        jobs = {
            "mazekit": partial(our_turn, cave, tower, enemies, diagonal=rule),
            "tcod": partial(tcod_turn, costs, cave.goal, tower, enemies, straight, diagonal),
        }
        ours, theirs = (numpy.asarray(job()[0]) for job in jobs.values())
        assert numpy.array_equal(ours[ours >= 0] * straight, theirs[ours >= 0])
        compare(f"an edit, a flow field and {ENEMIES} steps, {name}", jobs, 41, 5)


def choke_points(cave: Maze) -> None:
    """networkx's graph is built beforehand, and its answer is for no particular ends."""
    cells = floor_cells(cave)
    graph = networkx.Graph((cell, other) for cell in cells for other in cave.neighbours(cell))
    jobs = {
        "mazekit": partial(mazekit.chokepoints, cave),
        "networkx": lambda: set(networkx.articulation_points(graph)),
    }
    assert set(jobs["mazekit"]()) <= jobs["networkx"]()
    compare("choke points", jobs, 15, 100)


def short_range(cave: Maze) -> None:
    """The large map repeats the small one, so that the same cells are within range."""
    cells = floor_cells(cave)
    start = min(cells, key=lambda cell: abs(cell.row - SIDE // 2) + abs(cell.col - SIDE // 2))
    costs = numpy.random.default_rng(1).integers(1, 4, (SIDE, SIDE))
    for name, diagonal, is_costed in ("plain", False, False), ("8-way with costs", True, True):
        jobs = {}
        for tiles in 1, 8:
            maze = Maze.from_array(numpy.tile(cave, (tiles, tiles)))
            tiled = numpy.tile(costs, (tiles, tiles)) if is_costed else None
            call = partial(mazekit.distances, maze, start, diagonal=diagonal, costs=tiled)
            jobs[tiles] = lambda call=call: [call(limit=RANGE)[start] for _ in range(REPEATS)]
        small, large = (seconds / REPEATS for seconds in medians(jobs, 15).values())
        print(f"limit={RANGE}, {name}: {small * 1e6:.0f} µs, and {large * 1e6:.0f} µs")
        report("on a map 64 times the size", large / small, at_most=2)


def main() -> None:
    cave = mazekit.generate(SIDE, SIDE, algorithm="caves", seed=1)
    turns(cave)
    choke_points(cave)
    short_range(cave)
