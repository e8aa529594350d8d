"""Judging a place for one more monster."""

from mazekit.errors import MazeError
from mazekit.grid import Cell
from mazekit.judge.checking.drawing import Window, beside, maze_panel, window_at, with_mark
from mazekit.judge.checking.judgement import Fault, WrongError, counted
from mazekit.judge.checking.monster_mistakes import likely_mistakes
from mazekit.judge.checking.output import numbers_in
from mazekit.judge.problems import placement_output, rows_of
from mazekit.maze import Maze
from mazekit.monster import Placement, best_placements, placement_map
from mazekit.monster.linear import legal_cell


def judge_placement(maze: Maze, text: str) -> bytes:
    """Accept any best legal cell with its total."""
    hauls = placement_map(maze)
    leaders = best_placements(hauls, 1)
    if not leaders:
        if text.strip():
            raise WrongError(Fault("illegal cell", "no cell is legal, so the output must be empty"))
        return b""
    claim, best = read_placement(text), leaders[0]
    haul = hauls[claim.cell] if maze.is_open(claim.cell) else None
    if haul == claim.collected == best.collected:
        return placement_output(*claim)
    drawing = beside(
        placement_panel("best", maze, best, window_at(maze, best.cell)),
        placement_panel("output", maze, claim, window_at(maze, claim.cell)),
    )
    fault = Fault(*_describe(maze, claim, haul, best), f"{drawing}\nM is the new monster")
    raise WrongError(fault, likely_mistakes(maze, hauls, claim, best))


def read_placement(text: str) -> Placement:
    numbers = numbers_in(text)
    if len(numbers) != 3:
        count = counted(len(numbers), "number")
        reason = f"the output has {count}, not 3: the row, the column and the treasure collected"
        raise WrongError(Fault("wrong count of numbers", reason))
    return Placement(Cell(*numbers[:2]), numbers[2])


def placement_panel(title: str, maze: Maze, placement: Placement, window: Window) -> list[str]:
    sketch = with_mark(maze, rows_of("monster", maze), placement.cell, "M")
    return maze_panel(f"{title}: {placement.cell} collects {placement.collected}", sketch, window)


def _describe(maze: Maze, claim: Placement, haul: int | None, best: Placement) -> tuple[str, str]:
    if haul is None:
        return "illegal cell", f"the cell is not legal: {_why_illegal(maze, claim.cell)}"
    outcome = f"with a monster at {claim.cell} the player collects {haul}"
    better = f"with one at {best.cell} the player collects only {best.collected}"
    if haul == claim.collected:
        return "a better cell exists", f"a better cell exists: {outcome}, but {better}"
    reason = f"the total is wrong: {outcome}, not {claim.collected}"
    return "wrong total", reason if haul == best.collected else f"{reason}; {better}"


def _why_illegal(maze: Maze, cell: Cell) -> str:
    try:
        legal_cell(maze, cell)
    except MazeError as error:
        return error.cause
    raise AssertionError(f"{cell} is legal, yet has no haul")
