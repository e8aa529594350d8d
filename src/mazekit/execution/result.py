"""How a run ended, and what the program wrote."""

import re
from enum import StrEnum
from typing import NamedTuple

from mazekit.execution.diagnostics import LONGEST_QUOTE, build_error, exception_in

_ERROR = re.compile(r"error|exception", re.I)


class Outcome(StrEnum):
    OK = "ok"
    TIME_LIMIT = "time_limit"
    MEMORY_LIMIT = "memory_limit"
    OUTPUT_LIMIT = "output_limit"
    PROCESS_LIMIT = "process_limit"
    CRASH = "crash"
    STOPPED = "stopped"  # by the caller, before it ended


class Result(NamedTuple):
    outcome: Outcome
    detail: str  # the outcome in words, for a person to read
    status: int | None  # the exit status, or minus the signal, or None if we stopped it
    stdout: bytes
    stderr: bytes
    seconds: float  # as `Limits.seconds` counts them
    memory: int  # the peak, in bytes
    left_running: bool  # its children outlived it, and were killed

    @property
    def signal(self) -> int | None:
        """The signal that crashed the program. None if it exited, or if we stopped it."""
        status = self.status or 0
        return -status if self.outcome is Outcome.CRASH and status < 0 else None


class StartError(OSError):
    """We could not run the program. That is never the program's fault."""


def error_line(messages: str, *, is_build: bool) -> str:
    """Pick the line to quote: a compiler's first error, or a program's exception or last line."""
    if is_build:
        return build_error(messages)
    lines = messages.strip().splitlines()[::-1]
    errors = [line for line in lines if _ERROR.search(line)]
    return exception_in(messages) or next(iter(errors or lines), "").strip()[:LONGEST_QUOTE]
