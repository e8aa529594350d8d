"""Exploring lazily: hope that unseen cells are open, and inspect only what the hope rests on."""

from typing import NamedTuple

from mazekit.exploration.explorer import Explorer
from mazekit.exploration.partial_map import PartialMap
from mazekit.exploration.walking import Walker
from mazekit.grid import Cell


class Weights(NamedTuple):
    """What a lead's cost gains from each step already made, and from needing a jump.

    A step still to go costs 20. A* would charge as much for a step made and nothing for a jump,
    and so spends much of its time jumping between leads that are as good as each other.
    """

    step_made: int
    jump: int


_EAGER = Weights(3, 40)  # with no loop in sight there is probably one route, whatever its length
_WARY = Weights(13, 40)  # a route that is found the long way round is dear to disprove
_THOROUGH = Weights(17, 90)  # most leads must now be settled anyway, so the order saves only jumps


def lazy(explorer: Explorer) -> list[Cell] | None:
    """Probe until the best route that is known is as short as the best that can be optimistic for."""
    walker, here = Walker(explorer), explorer.position()
    chart = PartialMap(*explorer.size(), start=here, goal=explorer.goal())
    chart.record(here, walker.open_neighbours(here))
    while chart.hoped_length < chart.known_length:
        here = _best_lead(chart, here)
        if here == explorer.goal() and not walker.can_reach(here):
            here = chart.layout.cell_at(chart.towards_start(chart.goal))
        chart.record(here, walker.open_neighbours(here))
    return chart.known_route() if chart.has_route else None


def _best_lead(chart: PartialMap, here: Cell) -> Cell:
    """Choose a cell from which a better route could go on into the unseen.

    Such a route must leave known ground and come back to it, so it is enough to settle the leads
    from either end. This works on the end whose leads promise less, as it has less to settle.
    """
    mood = _THOROUGH if chart.has_route else _WARY if chart.has_seen_loop else _EAGER
    position = chart.layout.index_of(here)
    with memoryview(chart.frontier) as frontier:
        leads = min(
            (outlook.leads for outlook in chart.outlooks),
            key=lambda leads: leads.weigh(frontier, chart.known_length, position, *mood),
        )
    return chart.layout.cell_at(leads.best)
