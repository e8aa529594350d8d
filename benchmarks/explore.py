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
    report(f"in all: lazy {lazy:,}, astar {astar:,}", lazy / astar, at_most=0.6)
    mazes = {kind: mazekit.generate(201, 201, seed=1, **KINDS[kind]) for kind in KINDS}
    times = medians({kind: partial(mazekit.explore, mazes[kind]) for kind in KINDS}, 3)
    print("lazy, corner to corner at 201x201:")
    for kind, seconds in times.items():
        print(f"  {kind}: {milliseconds(seconds)}")
