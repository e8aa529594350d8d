"""Taking the two gaps in a maze's border as its ends, when it marks none."""

from mazekit.formats.parsed import ParsedMaze
from mazekit.grid import Cell, CellLike, Grid, as_cell, beside


def with_gaps_as_ends(
    parsed: ParsedMaze, start: CellLike | None, goal: CellLike | None
) -> ParsedMaze:
    """Start at the first gap in row order, and end at the other.

    If the caller gives one end, it must be in a gap, and the other end is then the other gap.
    """
    gaps = _two_gaps(parsed.grid)
    if not gaps:
        return parsed
    for end, rank in ((start, 0), (goal, 1)):
        if end is not None and as_cell(end) not in gaps[rank]:
            gaps.reverse()
            if as_cell(end) not in gaps[rank]:
                return parsed
    entrance, way_out = gaps
    first = entrance[len(entrance) // 2] if start is None else as_cell(start)
    goals = way_out if goal is None else [as_cell(goal)]
    note = f"no ends are marked, so the border's two gaps are used: start {first}, goal {goals[0]}"
    return parsed._replace(start=first, goals=goals, notes=[*parsed.notes, note])


def _two_gaps(grid: Grid) -> list[list[Cell]]:
    """Give the border's runs of open cells, if there are two and most of the border is wall."""
    cells = grid.border_gaps()
    if min(grid.rows, grid.cols) < 3 or 2 * len(cells) > grid.rows + grid.cols:
        return []
    unseen, gaps = set(cells), []
    for cell in cells:
        if cell in unseen:
            unseen.remove(cell)
            gap = [cell]
            for member in gap:  # the list grows as it is walked
                joined = unseen.intersection(other for _, other in beside(member))
                unseen -= joined
                gap += joined
            gaps.append(sorted(gap))
    return gaps if len(gaps) == 2 else []
