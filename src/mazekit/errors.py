"""The errors that bad input raises, and the phrases and escaping that messages share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple


class MazeError(ValueError):
    """Bad input: a malformed maze, or a cell or option that does not fit one.

    `cause` says what is wrong. `file`, `line` and `column` (both counted from 1) say where in the
    input, and `cell` says where in the maze. Each is None when it does not apply.
    """

    advice: Sequence[str] = ()  # lines that a command prints under the message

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
        line, column = self.line and f"line {self.line}", self.column and f"column {self.column}"
        location = ", ".join(part for part in (self.file, line, column) if part)
        return f"{location}: {self.cause}" if location else self.cause

    def offering(self, readings: Iterable["Choice"]) -> "MazeError":
        """Give the same cause and place, with these ways to read the input instead."""
        place: dict[str, Any] = {"line": self.line, "column": self.column, "cell": self.cell}
        if listed := list(readings):
            return AmbiguousReadingError(self.cause, listed, **place)
        return MazeError(self.cause, **place)


class OutsideError(MazeError, IndexError):
    """A cell beyond the edge of the maze, which makes `field[row, col]` an IndexError too."""


class AmbiguousInputError(MazeError):
    """Input that needs one more `argument`: "start" or "goal".

    The cause does not say how to pass it. Python callers are told in a note on the exception, and
    a command that has the option appends it to the cause, with `joint` as the punctuation between.
    """

    def __init__(
        self, cause: str, argument: str = "start", joint: str = ";", **location: Any
    ) -> None:
        super().__init__(cause, **location)
        self.argument = argument
        self.joint = joint
        self.add_note(f"Pass {argument}=(R, C) when you load or make the maze.")


class Choice(NamedTuple):
    """One way to read a file. `parse(data, **options)` reads it that way.

    `options` has keywords such as "format" and "legend". Each is also a command's option, whose
    argument is `str(value)`. `label` describes the result, and names no option.
    """

    label: str
    options: Mapping[str, Any]


class AmbiguousReadingError(MazeError):
    """A file that is read only once the caller has picked one of the `readings`."""

    def __init__(self, cause: str, readings: Iterable[Choice] = (), **location: Any) -> None:
        super().__init__(cause, **location)
        self.readings = tuple(readings)
        for label, options in self.readings:
            keywords = ", ".join(f"{name}={value!r}" for name, value in options.items())
            self.add_note(f"Pass {keywords} for: {label}")


UnsettledError = AmbiguousInputError  # the name in pickles that version 0.1 stored


def brief(value: object) -> str:
    """Quote a caller's value in a message, shortened if it is long."""
    import reprlib

    return reprlib.repr(value)


def require_choice(what: str, name: object, choices: Iterable[str]) -> None:
    """Refuse a `name` that is not among the `choices`."""
    known = list(choices)
    if name not in known:
        raise MazeError(f"unknown {what} {name!r}; choose from {', '.join(known)}")


def counted(count: float, noun: str, spec: str = "") -> str:
    """Give "1 step" or "2 steps". `spec` formats the number."""
    return f"{count:{spec}} {noun}{'' if count == 1 else 's'}"


def printable(text: str, keep: str = "") -> str:
    """Escape control characters, but for those in `keep`, so that a user's text stays text."""
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)
