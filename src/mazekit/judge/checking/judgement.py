"""The verdict on one output."""

from collections.abc import Iterable
from typing import NamedTuple


class Judgement(NamedTuple):
    """`reason` is one line. `cause` is a fixed phrase, which groups like failures.

    `cause` and `drawing` are empty for an accepted output. All three are printable ASCII.
    """

    accepted: bool
    reason: str
    cause: str = ""
    drawing: str = ""


ACCEPTED = Judgement(True, "the output is right")


class Fault(NamedTuple):
    """What is wrong with an output, and where."""

    cause: str
    reason: str
    drawing: str = ""


class WrongError(Exception):
    """The output has a `fault`, which any of `mistakes` would explain. The likeliest is first."""

    def __init__(self, fault: Fault, mistakes: Iterable[str] = ()) -> None:
        named = list(mistakes)
        reason = fault.reason + (f" (likely mistake: {'; or '.join(named)})" if named else "")
        super().__init__(reason)
        self.judgement = Judgement(False, reason, named[0] if named else fault.cause, fault.drawing)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
