"""Judging a table of distances."""

from mazekit.grid import Cell
from mazekit.judge.checking.distance_mistakes import WALL_MARK, Tables, wrong_shapes
from mazekit.judge.checking.drawing import (
    Window,
    beside,
    maze_panel,
    table_panel,
    window_at,
    with_mark,
    with_route,
)
from mazekit.judge.checking.judgement import Fault, WrongError, counted
from mazekit.judge.checking.output import numbers_in
from mazekit.maze import Maze
from mazekit.search import shortest_path

_WIDEST_NUMBER = 6  # a longer one would make every column as wide


def judge_table(maze: Maze, answer: bytes, text: str) -> bytes:
    """Accept the right numbers in the right order."""
    if text.split() == answer.decode().split():
        return answer
    tables = read_tables(maze, answer, text)
    if tables.wrong:
        raise WrongError(_fault(tables), tables.likely_mistakes())
    return answer


def read_tables(maze: Maze, answer: bytes, text: str) -> Tables:
    expected, actual = list(map(int, answer.split())), numbers_in(text)
    if len(actual) != len(expected):
        lines = sum(1 for line in text.split("\n") if line.strip())
        reason = (
            f"the output has {counted(len(actual), 'number')} on {counted(lines, 'line')}, "
            f"but the maze has {maze.rows} rows of {maze.cols}"
        )
        mistakes = wrong_shapes(maze, expected, actual)
        raise WrongError(Fault("wrong count of numbers", reason), mistakes)
    return Tables(maze, expected, actual)


def table_panels(tables: Tables, window: Window) -> tuple[list[str], list[str]]:
    """Draw the expected and the actual numbers, with `!` after each wrong one."""

    def expected(cell: Cell) -> str:
        return f"{tables.at(cell)[0]} "

    def actual(cell: Cell) -> str:
        right, given = tables.at(cell)
        if given == right:
            return f"{given} "
        return f"{given}!" if len(str(given)) <= _WIDEST_NUMBER else "huge!"

    return table_panel("expected", expected, window), table_panel("actual", actual, window)


def _fault(tables: Tables) -> Fault:
    maze, cell = tables.maze, tables.first_wrong()
    cause, reason = _describe(tables, cell)
    if len(tables.wrong) > 1:
        reason += f"; {len(tables.wrong)} cells are wrong in all"
    route = shortest_path(maze, goal=cell) if maze.is_open(cell) else None
    sketch = with_mark(maze, with_route("distances", maze, route or ()), cell, "?")
    panels = table_panels(tables, window_at(maze, cell, 7, 7))
    drawing = beside(maze_panel("maze", sketch, window_at(maze, cell)), *panels)
    way = ", * a shortest way there" if route and route.length > 1 else ""
    return Fault(cause, reason, f"{drawing}\n? is {cell}{way}, and ! marks a wrong number")


def _describe(tables: Tables, cell: Cell) -> tuple[str, str]:
    right, given = tables.at(cell)
    if right == WALL_MARK:
        return "wrong number for a wall", f"{cell} is a wall, so it must be -1, not {given}"
    if right == tables.unreached:
        reason = f"{cell} is out of reach, so it must be rows * cols + 1 = {right}, not {given}"
        return "wrong number for floor out of reach", reason
    if right == 0:
        return "wrong number for the start", f"{cell} is the start, so it must be 0, not {given}"
    steps = counted(right, "step")
    if given in (WALL_MARK, tables.unreached):
        return "floor not reached", f"{cell} is given as {given}, but can be reached in {steps}"
    if given > right:
        return "distance too long", f"{given} at {cell} is too long: there is a way of {steps}"
    return "distance too short", f"{given} at {cell} is too short: the shortest way has {steps}"
