"""All that the judge knows of a problem. Each folder in `problems/` defines a subclass."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from mazekit.errors import MazeError
from mazekit.formats.reader import error_location, read
from mazekit.judge.checking import ACCEPTED, Judgement, WrongAnswerError, decode, require_exact
from mazekit.judge.sketch import sketch_of
from mazekit.maze import Maze

# `mazekit check` makes no cases and runs no programs, so the methods that do import what they need.
if TYPE_CHECKING:
    from pathlib import Path

    from mazekit.execution import Limits, Program, Result
    from mazekit.judge.recipes import Recipes
    from mazekit.judge.suite import Case

_TEXT_KEPT = 1000  # bytes


class Attempt(NamedTuple):
    """One run of a program on one maze. It passed if it has no `failure` and is judged right."""

    seconds: float
    compare: Callable[[], str]  # draws expected beside actual, which is seldom needed
    failure: str | None = None  # an `Outcome`, or the referee's reason
    detail: str = ""  # the failure in words, to follow "the program"
    signal: int | None = None
    judgement: Judgement = ACCEPTED
    output: str = ""  # the start of its standard output
    messages: str = ""  # the end of its standard error


class KattisSettings(NamedTuple):
    """The problem's `templates/` has `problem.tex.in`, and `NAME.in` for each of `solutions`."""

    title: str
    samples: tuple[str, ...]  # the cases that the statement shows
    solutions: tuple[str, ...]
    mistakes: dict[str, tuple[str, str]]  # the old and new text that make the first solution wrong
    validator: str = "answers.py"


class Problem(ABC):
    """Unless a subclass says otherwise, a program reads the maze on standard input and prints."""

    name: str
    format: str
    kattis: KattisSettings
    smallest_side = 3  # a program may count on this many rows and columns
    has_exit = False  # whether the goal is an unmarked gap in the top wall
    is_interactive = False  # whether a program is built with the kits, and asks the referee
    why_no_answer = "the maze has no solution"

    @abstractmethod
    def solve(self, maze: Maze) -> bytes:
        """Write one right output, or nothing if the maze has no answer."""

    @abstractmethod
    def judge(self, maze: Maze, answer: bytes, text: str) -> bytes:
        """Raise WrongAnswerError, or give the answer in `text` as `--strict` wants it written."""

    @abstractmethod
    def compare(self, maze: Maze, output: bytes) -> str:
        """Draw the maze, the expected answer and any output side by side, in printable ASCII."""

    def recipes(self) -> "tuple[Recipes, Recipes]":
        """Give the usual cases' recipes and the hard ones', from the folder's `cases.py`."""
        cases = import_module(f"{self.__module__}.cases")
        return cases.USUAL, cases.HARD

    def validate(self, maze: Maze) -> None:  # noqa: B027
        """Raise MazeError for a maze that the format allows, but the problem does not."""

    def input_of(self, maze: Maze) -> bytes:
        """Write the maze file that a program reads."""
        return "\n".join([*sketch_of(maze, self.format), ""]).encode()

    def read_maze(self, maze_file: bytes) -> Maze:
        """Read a user's maze in the problem's format, however it was saved, or raise MazeError."""
        try:
            reading = read(maze_file, self.format, None, None)
            with error_location(None, reading.parsed):
                self.validate(reading.maze)
        except MazeError:
            if (found := _format_of(maze_file)) not in (None, self.format):
                cause = f"this maze is in the {found} format, and {self.name} takes {self.format}"
                raise MazeError(cause) from None
            raise
        return reading.maze

    def check(self, maze: Maze, output: bytes, *, strict: bool = False) -> Judgement:
        """Judge any bytes as a maze's output. Spacing and encoding are forgiven unless `strict`."""
        answer = _cached_answer(self, maze)
        if output == answer:
            return ACCEPTED
        try:
            exact = self.judge(maze, answer, decode(output))
            if strict:
                require_exact(output, exact)
        except WrongAnswerError as error:
            return error.judgement
        return ACCEPTED

    def run(self, program: "Program", limits: "Limits", maze: Maze, folder: "Path") -> "Result":
        """Give a program its maze, and wait for it to end. `folder` is ours to write in."""
        from mazekit.execution import run

        return run(program, limits, self.input_of(maze))

    def attempt(
        self, program: "Program", limits: "Limits", maze: Maze, folder: "Path", *, strict: bool
    ) -> Attempt:
        """Run a program and judge what it did. Raise OSError if we cannot run it."""
        from mazekit.execution import Outcome

        result = self.run(program, limits, maze, folder)
        attempt = Attempt(
            result.seconds,
            partial(self.compare, maze, result.stdout),
            output=result.stdout[:_TEXT_KEPT].decode(errors="replace"),
            messages=result.stderr[-_TEXT_KEPT:].decode(errors="replace"),
        )
        if result.outcome is Outcome.OK:
            return attempt._replace(judgement=self.check(maze, result.stdout, strict=strict))
        return attempt._replace(failure=result.outcome, detail=result.detail, signal=result.signal)

    def kattis_extras(self, samples: "Sequence[Case]") -> dict[str, bytes]:
        """Give any further files of the Kattis package, by their paths."""
        return {}

    def __reduce__(self) -> str:
        """Pickle as a reference to the module's `PROBLEM`, which a worker process then imports."""
        return "PROBLEM"


@lru_cache(maxsize=128)  # every submission in a class meets the same suite
def _cached_answer(problem: Problem, maze: Maze) -> bytes:
    return problem.solve(maze)


def _format_of(maze_file: bytes) -> str | None:
    with suppress(MazeError):
        return read(maze_file, None, None, None).format
    return None
