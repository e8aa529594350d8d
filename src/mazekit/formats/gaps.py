"""Taking the gaps in a maze's border for the ends that it does not mark."""

from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.wide_ends import nearest_start
from mazekit.grid import Cell, CellLike, as_cell, beside


def with_gaps_as_ends(
    parsed: ParsedMaze, start: CellLike | None, goal: CellLike | None
) -> ParsedMaze:
    """Fill in the missing ends, if the border has just as many gaps. The first is the start.

    `start` and `goal` are the caller's own. A gap that holds an end is not counted.
    """
    own = parsed._replace(start=None, goals=()) if parsed.has_default_ends else parsed
    own = own._replace(
        start=own.start if start is None else as_cell(start, "start"),
        goals=own.goals if goal is None else [as_cell(goal, "goal")],
    )
    missing = [role for role, end in (("start", own.start), ("goal", own.goals)) if not end]
    # Two different marks for goals, such as E and X, may well be the entrance and the exit.
    has_two_marks = len((parsed.legend or {}).get("goal", ())) > 1
    gaps = unmarked_gaps(own) if missing and not has_two_marks else []
    if not gaps or len(gaps) != len(missing):
        return parsed
    goals = own.goals or gaps[-1]
    first = own.start or nearest_start(parsed.grid, gaps[0], goals)
    note = f"no ends are marked, so the border's two gaps are used: start {first}, goal {goals[0]}"
    if len(missing) == 1:
        cell = goals[0] if own.start else first
        note = f"no {missing[0]} is marked, so the gap in the border is used: {missing[0]} {cell}"
    return parsed._replace(start=first, goals=goals, notes=[*parsed.notes, note])


def unmarked_gaps(parsed: ParsedMaze) -> list[list[Cell]]:
    """List the border's runs of open cells that hold no end, if most of the border is wall."""
    grid = parsed.grid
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
    ends = {parsed.start, *parsed.goals}
    return [gap for gap in gaps if ends.isdisjoint(gap)]
