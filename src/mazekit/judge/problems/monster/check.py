"""Judging a place for one more monster."""

from contextlib import suppress

from mazekit.errors import MazeError
from mazekit.grid import Cell
from mazekit.judge.checking import WrongAnswerError, decode, numbers_in
from mazekit.judge.panels import COMPARED_SIDE, Panel, beside, maze_panel, output_panel, window_at
from mazekit.judge.problems.monster.mistakes import collected_at, likely_mistakes
from mazekit.judge.sketch import marked, sketch_of
from mazekit.maze import Maze, start_of
from mazekit.monster.linear import legal_cell
from mazekit.monster.placement import Placement, best_placements, place_monster, placement_map
from mazekit.wording import counted


def output_of(placement: Placement | None) -> bytes:
    return b"%d %d\n%d\n" % (*placement.cell, placement.collected) if placement else b""


def judge_placement(maze: Maze, answer: bytes, text: str) -> bytes:
    """Accept any best legal cell with its total."""
    if not answer:
        if text.strip():
            raise WrongAnswerError("illegal cell", "no cell is legal, so the output must be empty")
        return answer
    totals = placement_map(maze)
    claim, best = _read_placement(text), best_placements(totals, 1)[0]
    total = collected_at(maze, totals, claim.cell)
    if total == claim.collected == best.collected:
        return output_of(claim)
    drawing = beside(_panel("best", maze, best), _panel("output", maze, claim))
    cause, reason = _describe(maze, claim, total, best)
    mistakes = likely_mistakes(maze, totals, claim, best)
    raise WrongAnswerError(cause, reason, f"{drawing}\nM is the new monster", mistakes)


def compare_placements(maze: Maze, output: bytes) -> str:
    best, size = place_monster(maze), (COMPARED_SIDE, COMPARED_SIDE)
    window = window_at(maze, best.cell if best else start_of(maze), *size)
    expected = _panel("expected", maze, best, *size) if best else ["expected: nothing"]
    actual = output_panel(output)
    with suppress(WrongAnswerError):
        actual = _panel("actual", maze, _read_placement(decode(output)), *size)
    return beside(maze_panel("maze", sketch_of(maze, "treasure"), window), expected, actual)


def _read_placement(text: str) -> Placement:
    numbers = numbers_in(text)
    if len(numbers) != 3:
        count = counted(len(numbers), "number")
        reason = f"the output has {count}, not 3: the row, the column and the treasure collected"
        raise WrongAnswerError("wrong count of numbers", reason)
    return Placement(Cell(*numbers[:2]), numbers[2])


def _panel(title: str, maze: Maze, placement: Placement, *size: int) -> Panel:
    cell, collected = placement
    sketch, window = marked(sketch_of(maze, "treasure"), [cell], "M"), window_at(maze, cell, *size)
    return maze_panel(f"{title}: {cell} collects {collected}", sketch, window)


def _describe(maze: Maze, claim: Placement, total: int | None, best: Placement) -> tuple[str, str]:
    if total is None:
        return "illegal cell", f"the cell is not legal: {_why_illegal(maze, claim.cell)}"
    outcome = f"with a monster at {claim.cell} the player collects {total}"
    better = f"with one at {best.cell} the player collects only {best.collected}"
    if total == claim.collected:
        return "a better cell exists", f"a better cell exists: {outcome}, but {better}"
    reason = f"the total is wrong: {outcome}, not {claim.collected}"
    return "wrong total", reason if total == best.collected else f"{reason}; {better}"


def _why_illegal(maze: Maze, cell: Cell) -> str:
    try:
        legal_cell(maze, cell)
    except MazeError as error:
        return error.cause
    raise AssertionError(f"{cell} is legal, yet has no total")
