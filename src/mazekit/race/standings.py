"""Ranking the entrants."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import NamedTuple

from mazekit.race.results import RunResult


class Standing(NamedTuple):
    """`cost` is the total over the mazes that were solved. `heats` are by the maze's name."""

    rank: int
    name: str
    cost: int
    failed: int
    heats: Mapping[str, RunResult]


def standings(results: Mapping[str, Mapping[str, RunResult]]) -> list[Standing]:
    """Rank by fewest mazes failed, then by least cost. Equals share a rank and keep their order."""
    scores = {name: _score(heats) for name, heats in results.items()}
    ladder = sorted(scores.values())
    return [
        Standing(bisect_left(ladder, (failed, cost)) + 1, name, cost, failed, results[name])
        for name, (failed, cost) in sorted(scores.items(), key=lambda item: item[1])
    ]


def _score(heats: Mapping[str, RunResult]) -> tuple[int, int]:
    costs = [heat.cost for heat in heats.values() if heat.reason is None]
    return len(heats) - len(costs), sum(costs)
