"""The error that bad input raises."""

from collections.abc import Iterable, Sequence
from typing import Any


class MazeError(ValueError):
    """Bad input: a malformed maze, or a cell or option that does not fit one.

    `cause` says what is wrong. `file`, `line` and `column` (both counted from 1) say where in the
    input, and `cell` says where in the maze. Each is None when there is no such place.
    """

    def __init__(
        self,
        cause: str,
        *,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
        cell: tuple[int, int] | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.line = line
        self.column = column
        self.cell = cell

    def __str__(self) -> str:
        parts = (
            self.file,
            self.line and f"line {self.line}",
            self.column and f"column {self.column}",
        )
        place = ", ".join(part for part in parts if part)
        return f"{place}: {self.cause}" if place else self.cause


class OutsideError(MazeError, IndexError):
    """A cell beyond the edge of the maze, which is also what a bad subscript is."""


class AmbiguousInputError(MazeError):
    """Input that one more `argument` would settle: "start", "goal", or a "format" among `choices`.

    The cause names no argument, since each caller has its own or none. Python's is in a note, and
    a command with such an option adds that to the cause, after `joint`.
    """

    def __init__(
        self,
        cause: str,
        argument: str = "start",
        choices: Sequence[str] = (),
        joint: str = ";",
        **place: Any,
    ) -> None:
        super().__init__(cause, **place)
        self.argument = argument
        self.choices = choices
        self.joint = joint
        ways = " or ".join(f"{argument}={value}" for value in [*map(repr, choices)] or ["(R, C)"])
        self.add_note(f"Pass {ways} when you load or make the maze.")


def require_choice(what: str, name: object, choices: Iterable[str]) -> None:
    """Refuse a `name` that is not among the `choices`."""
    known = list(choices)
    if name not in known:
        raise MazeError(f"unknown {what} {name!r}; choose from {', '.join(known)}")
