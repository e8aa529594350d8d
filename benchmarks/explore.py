"""What the lazy explorer spends beside A*. The costs are counts, and the same on any machine."""

from functools import partial

import mazekit
from benchmarks.courses import KINDS, with_random_ends
from benchmarks.measure import medians, milliseconds, report

MAZES = 500  # of each kind. The weights in `lazy` were chosen on other seeds, from 1000 up.


def total_costs(kind: str, count: int = MAZES) -> tuple[int, int]:
    """Add up what `lazy` and `astar` spend on `count` mazes."""
    mazes = [with_random_ends(kind, 41, seed, apart=25) for seed in range(count)]
    lazy, astar = (sum(mazekit.explore(m, name).cost for m in mazes) for name in ("lazy", "astar"))
    return lazy, astar


def main() -> None:
    totals = {kind: total_costs(kind) for kind in KINDS}
    print(f"moves and jumps on {MAZES} mazes of each kind, 41x41")
    for kind, (lazy, astar) in totals.items():
        report(f"{kind}: lazy {lazy:,}, astar {astar:,}", lazy / astar, at_most=1)
    lazy, astar = map(sum, zip(*totals.values(), strict=True))
    report(f"in all: lazy {lazy:,}, astar {astar:,}", 100 * lazy / astar, "%", at_most=50.1)
    for kind in KINDS:
        as_mazes_grow(kind)
    depth_first_in_a_room()


def as_mazes_grow(kind: str) -> None:
    """How much of a maze must be explored varies with its seed, so each time is a mean."""
    times = {}
    for side, count in ((201, 10), (633, 3)):
        mazes = [mazekit.generate(side, side, seed=seed, **KINDS[kind]) for seed in range(count)]
        times[side] = (
            sum(medians({m: partial(mazekit.explore, m) for m in mazes}, 1).values()) / count
        )
    print(f"lazy, {kind}:", ", ".join(f"{s}x{s} {milliseconds(times[s])}" for s in times))
    report("time, at ten times the cells", times[633] / times[201], at_most=20)


def depth_first_in_a_room() -> None:
    """With the goal walled in, every cell of the room must be tried."""
    rooms = {}
    for side in (61, 193):
        room = mazekit.generate(side, side, algorithm="scatter", walls=0)
        rooms[side] = room.replace(walls=room.neighbours(room.goal))
    times = medians({side: partial(mazekit.explore, rooms[side], "dfs") for side in rooms}, 3)
    print("dfs, no route:", ", ".join(f"{s}x{s} {milliseconds(times[s])}" for s in times))
    report("time, at ten times the cells", times[193] / times[61], at_most=20)
