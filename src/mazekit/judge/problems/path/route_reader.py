"""Reading a route, in any of the ways that people write one."""

import json
import re
from typing import NamedTuple

from mazekit.grid import Cell, Direction
from mazekit.judge.checking import NUMBER, WrongAnswerError, quote, require_output
from mazekit.judge.sketch import cells_with
from mazekit.maze import Maze, start_of

# The change of row and column for each name of a direction: north, n, up, u and so on.
_STEPS = {
    name: direction.value
    for direction, alias in zip(Direction, ("up", "right", "down", "left"), strict=True)
    for word in (direction.name.lower(), alias)
    for name in (word, word[0])
}
_NAME = "|".join(sorted(_STEPS, key=len, reverse=True))
_NAME_THEN_COUNT = re.compile(rf"(?P<name>{_NAME}) ?(?P<count>[0-9]{{1,9}})? ?")
_COUNT_THEN_NAME = re.compile(rf"(?P<count>[0-9]{{1,9}})? ?(?P<name>{_NAME}) ?")
_DIRECTIONS = re.compile(r"(?:north|east|south|west|up|right|down|left|[0-9neswurdl])+")
_PUNCTUATION = re.compile(r"[-=]>|\u2192|[][(){},;'\"]")
_NUMBER = re.compile(NUMBER)
_JSON = re.compile(r'\s*\{\s*"')
_LENGTH = re.compile(rf"(?:length|steps) ?[:=]? ?({NUMBER})(?: steps?)?|({NUMBER}) steps?")
_LABEL = re.compile(r"^(?:directions|route|path|submit)\b:? ?")
# What an explorer reports of its work.
_COST = re.compile(r"(?:(?:moves|jumps|cost): [0-9]+,? ?)+|route in hand at cost [0-9]+ of [0-9]+")
_NO_ROUTE = re.compile(
    r"(?:none|null|-1|\[\]|impossible|unreachable|(?:there is )?no (?:route|path|solution)"
    r"(?: found| exists| from [0-9]+,[0-9]+ to [0-9]+,[0-9]+)?)[.!]?"
)


class Claim(NamedTuple):
    """`cells` is None for "there is no route". `length` is given only if the output states one."""

    cells: list[Cell] | None
    length: int | None = None


def is_cost(line: str) -> bool:
    """Tell an explorer's report of its work. The line is in lower case, with single spaces."""
    return bool(_COST.fullmatch(line))


def may_be_in_route(line: str) -> bool:
    """Tell whether such a line could be a part of a route, in any of the forms that we read."""
    if line.startswith("#") or _LENGTH.fullmatch(line) or _JSON.match(line):
        return True
    words = _PUNCTUATION.sub(" ", line).split()
    return all(_NUMBER.fullmatch(word) or _DIRECTIONS.fullmatch(word) for word in words)


def read_route(maze: Maze, text: str) -> Claim:
    require_output(text)
    if _JSON.match(text):
        return _from_json(text)
    lines = [line.strip() for line in text.lower().split("\n")]
    picture = [line for line in lines if line.startswith("#")]
    lines = [" ".join(line.split()) for line in lines if line and not line.startswith("#")]
    lengths = [int(x[1] or x[2]) for x in map(_LENGTH.fullmatch, lines) if x]
    lines = [x for x in lines if not (_LENGTH.fullmatch(x) or _COST.fullmatch(x))]
    if len(lengths) > 1:
        raise _unreadable("it states more than one length")
    length = lengths[0] if lengths else None
    words = " ".join(_LABEL.sub("", line) for line in lines).strip()
    if _NO_ROUTE.fullmatch(words):
        return Claim(None)
    if picture and not words:
        return Claim(_from_picture(maze, picture), length)
    if length is None and len(lines) > 1 and _NUMBER.fullmatch(lines[0]) and words[-1].isalpha():
        length, words = int(lines[0]), words.removeprefix(lines[0])
    return _from_words(maze, _PUNCTUATION.sub(" ", words).split(), length)


def _from_words(maze: Maze, words: list[str], length: int | None) -> Claim:
    if not all(map(_NUMBER.fullmatch, words)):
        return Claim(_from_directions(maze, " ".join(words)), length)
    numbers = list(map(int, words))
    if len(numbers) % 2 and length is None:
        length = numbers.pop(0)
    if not numbers or len(numbers) % 2:
        raise _unreadable("it does not list a row and a column for each cell")
    return Claim(list(map(Cell, numbers[::2], numbers[1::2])), length)


def _from_directions(maze: Maze, words: str) -> list[Cell]:
    pattern = _COUNT_THEN_NAME if words[0].isdigit() else _NAME_THEN_COUNT
    cells, position = [start_of(maze)], 0
    while position < len(words):
        if not (found := pattern.match(words, position)):
            stray = words[words.rfind(" ", 0, position + 1) + 1 :]
            raise _unreadable(f"it has {quote(stray)}")
        (down, right), position = _STEPS[found["name"]], found.end()
        for _ in range(int(found["count"] or 1)):
            cells.append(Cell(cells[-1].row + down, cells[-1].col + right))
            if not maze.is_open(cells[-1]):
                return cells
            if len(cells) > 4 * maze.rows * maze.cols:  # a few bytes could fill the memory
                raise WrongAnswerError("route too long", "the route goes round and round")
    return cells


def _from_json(text: str) -> Claim:
    try:
        value = json.loads(text)
        path, length = value["path"], value.get("length")
        cells = None if path is None else [Cell(*pair) for pair in path]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise _unreadable('it is not JSON with the cells under "path"') from None
    numbers = [number for cell in cells or () for number in cell]
    numbers += [] if length is None else [length]
    if not all(type(number) is int and abs(number) < 10**20 for number in numbers):
        raise _unreadable("it has something other than whole numbers")
    return Claim(cells, length) if cells else Claim(None)


def _from_picture(maze: Maze, picture: list[str]) -> list[Cell]:
    """Follow the stars from the start. A shortest route never touches itself, so has no fork."""
    stars, cells = set(cells_with(picture, "*")) | set(maze.goals), [start_of(maze)]
    while cells[-1] not in maze.goals:
        row, col = cells[-1]
        ahead = stars & {Cell(row + down, col + right) for down, right in _STEPS.values()}
        if not ahead:
            return cells
        if len(ahead) > 1:
            raise _unreadable(f"the stars fork at {cells[-1]}")
        cells += ahead
        stars -= ahead
    if stars:
        raise _unreadable(f"the star at {min(stars)} is off the route")
    return cells


def _unreadable(why: str) -> WrongAnswerError:
    advice = "write each cell as 'row col', from the start to the goal, or write 'none'"
    return WrongAnswerError("not a route", f"the output is not a route: {why}; {advice}")
