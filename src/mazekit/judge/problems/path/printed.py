"""Finding the route that a program printed last, after whatever else it had to say."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from mazekit.judge.checking import Judgement, WrongAnswerError
from mazekit.judge.problems.path.check import judge_route
from mazekit.judge.problems.path.route_reader import is_cost, may_be_in_route, read_route
from mazekit.maze import Maze
from mazekit.search.shortest import shortest_path

_LABEL = re.compile(r"^[a-z][a-z' -]*[:=] ?")
_NO_ROUTE = Judgement(
    False,
    "the program gives no route; hand one in with Submit, or print it last, as 'row col' for each"
    " cell from the start to the goal",
    "gives no route",
)


def flaw_of_printed_route(maze: Maze, printed: bytes) -> Judgement | None:
    """Give None if `printed` ends with a shortest route, and otherwise say what is wrong.

    Where there is no route, a program may say so in any words, but must not print one.
    """
    best, flaw = shortest_path(maze), None
    for text in _endings(printed, (maze.rows, best.length if best else 0)):
        try:
            judge_route(maze, b"", text)
            return None
        except WrongAnswerError as error:
            flaw = flaw or (error.judgement if _is_meant_as_route(maze, text) else None)
    return flaw or (_NO_ROUTE if best else None)


def _endings(printed: bytes, heights: tuple[int, ...]) -> Iterator[str]:
    """Yield the lines at the end that look like a route, and then fewer of them.

    A trace of the search can look just the same, and come right before. So we also try each number
    of lines that a right answer can take: about one, or about one of the `heights`.
    """
    text = printed.decode(errors="replace").lower()
    lines = (" ".join(line.split()) if "#" not in line else line for line in text.splitlines())
    backwards = [line.strip() for line in lines if line.strip() and not is_cost(line)][::-1]
    block = list(takewhile(may_be_in_route, backwards))
    counts = {height + extra for height in (1, *heights) for extra in (0, 1, 2)}
    for line in backwards[len(block) : len(block) + 1]:  # the route may begin after a label
        yield "\n".join([_LABEL.sub("", line), *block[::-1]])
    for count in [len(block), *sorted(x for x in counts if 0 < x < len(block))]:
        yield "\n".join(block[:count][::-1])


def _is_meant_as_route(maze: Maze, text: str) -> bool:
    """Numbers that never come near the goal are likelier to be a trace than a wrong route."""
    with suppress(WrongAnswerError):
        cells = read_route(maze, text).cells
        return cells is None or (len(cells) > 1 and maze.goal in (cells[0], cells[-1]))
    return False
