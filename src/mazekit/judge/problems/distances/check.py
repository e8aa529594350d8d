"""Judging a table of distances."""

from mazekit.formats.table import distance_table
from mazekit.grid import Cell
from mazekit.judge import panels
from mazekit.judge.checking import WrongAnswerError, decode, numbers_in
from mazekit.judge.panels import Panel, Window, beside, maze_panel, table_panel, window_at
from mazekit.judge.problems.distances.mistakes import WALL_MARK, Tables, wrong_shapes
from mazekit.judge.sketch import marked, sketch_of
from mazekit.maze import Maze, start_of
from mazekit.search.distance_map import distances
from mazekit.search.shortest import shortest_path
from mazekit.wording import counted

_COMPARED_SIZE = 12, 12  # the rows and columns of a table that fit beside another
_WIDEST_NUMBER = 6  # a longer one would make every column as wide


def table_of(maze: Maze) -> bytes:
    return b"".join(distance_table(maze, distances(maze)))


def judge_table(maze: Maze, answer: bytes, text: str) -> bytes:
    """Accept the right numbers in the right order."""
    if text.split() == answer.decode().split():
        return answer
    if (tables := _read_tables(maze, answer, text)).wrong:
        raise _error(tables)
    return answer


def compare_tables(maze: Maze, output: bytes) -> str:
    answer = table_of(maze)
    try:
        tables = _read_tables(maze, answer, decode(output))
    except WrongAnswerError:
        window, words = window_at(maze, (0, 0), *_COMPARED_SIZE), answer.decode().split()
        expected = table_panel("expected", lambda x: words[x.row * maze.cols + x.col] + " ", window)
        actual = panels.output_panel(output)
    else:
        centre = tables.first_wrong() if tables.wrong else start_of(maze)
        window = window_at(maze, centre, *_COMPARED_SIZE)
        expected, actual = _table_panels(tables, window)
    return beside(maze_panel("maze", sketch_of(maze, "bricks"), window), expected, actual)


def _read_tables(maze: Maze, answer: bytes, text: str) -> Tables:
    expected, actual = list(map(int, answer.split())), numbers_in(text)
    if len(actual) != len(expected):
        lines = sum(1 for line in text.split("\n") if line.strip())
        reason = (
            f"the output has {counted(len(actual), 'number')} on {counted(lines, 'line')}, "
            f"but the maze has {maze.rows} rows of {maze.cols}"
        )
        mistakes = wrong_shapes(maze, expected, actual)
        raise WrongAnswerError("wrong count of numbers", reason, mistakes=mistakes)
    return Tables(maze, expected, actual)


def _table_panels(tables: Tables, window: Window) -> tuple[Panel, Panel]:
    """Draw the expected and the actual numbers, with `!` after each wrong one."""

    def expected(cell: Cell) -> str:
        return f"{tables.at(cell)[0]} "

    def actual(cell: Cell) -> str:
        right, given = tables.at(cell)
        if given == right:
            return f"{given} "
        return f"{given}!" if len(str(given)) <= _WIDEST_NUMBER else "huge!"

    return table_panel("expected", expected, window), table_panel("actual", actual, window)


def _error(tables: Tables) -> WrongAnswerError:
    maze, cell = tables.maze, tables.first_wrong()
    cause, reason = _describe(tables, cell)
    if len(tables.wrong) > 1:
        reason += f"; {len(tables.wrong)} cells are wrong in all"
    route = shortest_path(maze, goal=cell) if maze.is_open(cell) else None
    sketch = marked(panels.with_route(maze, sketch_of(maze, "bricks"), route or ()), [cell], "?")
    numbers = _table_panels(tables, window_at(maze, cell, 7, 7))
    drawing = beside(maze_panel("maze", sketch, window_at(maze, cell)), *numbers)
    way = ", * a shortest way there" if route and route.length > 1 else ""
    drawing += f"\n? is {cell}{way}, and ! marks a wrong number"
    return WrongAnswerError(cause, reason, drawing, tables.likely_mistakes())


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
