"""The verdict on one output."""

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
    """The output has a `fault`. A `mistake` that would explain it is the better cause."""

    def __init__(self, fault: Fault, mistake: str | None = None) -> None:
        reason = f"{fault.reason} (likely mistake: {mistake})" if mistake else fault.reason
        super().__init__(reason)
        self.judgement = Judgement(False, reason, mistake or fault.cause, fault.drawing)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
