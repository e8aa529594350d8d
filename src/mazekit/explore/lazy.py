"""Exploring lazily: hope that every unseen cell is open, and inspect only what the hope rests on."""

from mazekit.explore.chart import Chart
from mazekit.explore.explorer import Explorer
from mazekit.explore.walking import Walker
from mazekit.grid import Cell

# What each step already made adds to a lead's cost, where a step still to go adds 10. A* would
# add 10, and spend much of its time jumping between leads that are as good as each other.
_WARY = 7
# With no loop in sight there is probably just one route, so its length need not be minded.
_EAGER = -3


def lazy(explorer: Explorer) -> list[Cell] | None:
    """Probe until the best route that is known is as short as the best that can be hoped for."""
    walker, here = Walker(explorer), explorer.position()
    chart = Chart(*explorer.size(), start=here, goal=explorer.goal())
    chart.record(here, walker.open_neighbours(here))
    while chart.hoped_length < chart.known_length:
        here = _best_lead(chart, here)
        if here == explorer.goal() and not walker.can_reach(here):
            here = chart.layout.cell_at(chart.towards_start(chart.goal))
        chart.record(here, walker.open_neighbours(here))
    return chart.known_route() if chart.has_route else None


def _best_lead(chart: Chart, here: Cell) -> Cell:
    """Choose a cell from which a better route could go on into the unseen.

    Such a route must leave known ground and come back to it, so it is enough to settle the leads
    from either end. This works on the end that has fewer.
    """
    step_made = _WARY if chart.has_seen_loop or chart.has_route else _EAGER
    position = chart.layout.index_of(here)
    with memoryview(chart.frontier) as frontier:
        leads = min(
            (outlook.leads for outlook in chart.outlooks),
            key=lambda leads: leads.weigh(frontier, chart.known_length, position, step_made),
        )
    return chart.layout.cell_at(leads.best)
