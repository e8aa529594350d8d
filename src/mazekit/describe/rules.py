"""The rules of its format that a maze breaks."""

from collections.abc import Iterator

from mazekit.errors import MazeError
from mazekit.formats import Reading
from mazekit.formats.parsed import ParsedMaze
from mazekit.grid import Cell


def broken_rules(reading: Reading) -> list[MazeError]:
    """List what makes the other commands refuse the file, and then what they let pass."""
    parsed = reading.parsed
    passed = {"bricks": _of_bricks, "goal": _of_goal}.get(reading.format)
    faults = [*parsed.faults, *(passed(parsed) if passed else ())]
    for fault in faults:
        if fault.cell and fault.line is None:
            fault.line, fault.column = parsed.place(fault.cell)
    return faults


def _of_bricks(parsed: ParsedMaze) -> Iterator[MazeError]:
    if not parsed.goals:
        yield MazeError("the top wall has no gap for the exit")
    holes = [gap for gap in parsed.grid.border_gaps() if gap not in parsed.goals[:1]]
    yield from _holes(holes, "all wall but for the exit")


def _of_goal(parsed: ParsedMaze) -> Iterator[MazeError]:
    if not parsed.goals:
        yield MazeError("the maze has no goal 'X'")
    yield from _holes(parsed.grid.border_gaps(), "all wall")


def _holes(holes: list[Cell], rule: str) -> Iterator[MazeError]:
    if holes:
        more = f" and {len(holes) - 1} more" if len(holes) > 1 else ""
        cause = f"a hole in the border at {holes[0]}{more}; it must be {rule}"
        yield MazeError(cause, cell=holes[0])
