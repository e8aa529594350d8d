"""A picture's start and goal: its two marks, or else the gaps in its border."""

from collections.abc import Mapping

from PIL import Image

from mazekit._kernels.search.components import Components
from mazekit.formats.gaps import with_gaps_as_ends
from mazekit.formats.parsed import ParsedMaze
from mazekit.formats.pictures.marks import End
from mazekit.formats.pictures.masks import grid_from
from mazekit.formats.pictures.tiling import gap_in
from mazekit.formats.wide_ends import nearest_start
from mazekit.grid import WALL, Cell, manhattan


def with_ends(floor: Image.Image, marks: Mapping[Cell, End]) -> ParsedMaze:
    """Make a maze of a mask of tiles. `marks` are keyed by the cells at their centres."""
    grid = grid_from(floor)
    top, bottom = gap_in(floor, 0), gap_in(floor, grid.rows - 1) if grid.rows > 1 else range(0)
    start = Cell(0, top[len(top) // 2]) if top else None
    parsed = ParsedMaze(grid, start, [Cell(grid.rows - 1, col) for col in bottom])
    ends = sorted(marks, key=lambda cell: (not marks[cell].is_green, cell))
    gaps = grid.border_gaps() if 0 < len(ends) <= 2 else []
    # With a mark at one of two doors, a mark inside is a player on the way to the other.
    has_player = len(gaps) == 2 and len(set(gaps) & set(ends)) == 1 and manhattan(*gaps) > 1
    if len(ends) == len(gaps) == 1 and gaps != ends:
        start, goal = ends + gaps if marks[ends[0]].is_green else gaps + ends
        what = "the coloured mark and the gap in the border"
    elif len(ends) == 2 and not has_player and not marks[ends[1]].is_green:  # one green at most
        (start, goal), what = ends, "the two coloured marks"
    else:
        return parsed if bool(top) == bool(bottom) else with_gaps_as_ends(parsed, None, None)
    if WALL in (grid.tile(start), grid.tile(goal)):
        return parsed
    starts, goals = (marks[end].cells if end in marks else [end] for end in (start, goal))
    start = nearest_start(grid, starts, goals)
    told = f"goal {goal}" if len(goals) == 1 else f"{len(goals)} goals round {goal}"
    return ParsedMaze(grid, start, goals, notes=[f"{what} are the ends: start {start}, {told}"])


def are_apart(parsed: ParsedMaze) -> bool:
    """Say whether a maze has ends, marked or at its two gaps, and no route joins them."""
    parsed = parsed if parsed.start else with_gaps_as_ends(parsed, None, None)
    if not (parsed.start and parsed.goals):
        return False
    grid = parsed.grid
    labels = Components(grid.tiles, grid.stride).labels
    return labels[grid.index_of(parsed.start)] != labels[grid.index_of(parsed.goals[0])]
