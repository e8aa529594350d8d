"""The four kinds of maze on which routes and explorers are measured."""

import random

import mazekit

KINDS = {
    "perfect": {},
    "10% loops": {"loops": 0.1},
    "10% walls": {"algorithm": "scatter", "walls": 0.1},
    "30% walls": {"algorithm": "scatter", "walls": 0.3},
}


def with_random_ends(kind: str, side: int, seed: int, apart: int) -> mazekit.Maze:
    """Make a maze whose ends are random cells, joined by a route of at least `apart` steps."""
    maze = mazekit.generate(side, side, seed=seed, **KINDS[kind])
    rng = random.Random(seed)
    while True:
        start, goal = ((rng.randrange(side), rng.randrange(side)) for _ in range(2))
        if maze.is_open(start) and (mazekit.distances(maze, start)[goal] or 0) >= apart:
            return mazekit.Maze.from_array(maze, start, goal)
