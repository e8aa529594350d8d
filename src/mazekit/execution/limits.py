"""What a program may use, and how its run can end."""

import re
import signal
from enum import StrEnum
from typing import NamedTuple, Self

MEGABYTE = 2**20
KILLED = "was ended by signal 9 "  # how `explain` begins for SIGKILL

# The last words of Python, C++ and Java when they are refused memory.
_OUT_OF_MEMORY = re.compile(rb"^MemoryError\b|std::bad_alloc|java\.lang\.OutOfMemoryError", re.M)


class Limits(NamedTuple):
    """Each covers a program and all that it starts. `memory` and `output` are in bytes.

    `seconds` is time spent computing or sleeping. Waiting for a processor or for an answer is free,
    so a busy machine does not change the outcome.
    """

    seconds: float = 10
    memory: int = 512 * MEGABYTE
    output: int = 8 * MEGABYTE
    processes: int = 16

    @classmethod
    def in_megabytes(cls, seconds: float, memory: float, output: float, processes: int) -> Self:
        return cls(seconds, round(memory * MEGABYTE), round(output * MEGABYTE), processes)


class Outcome(StrEnum):
    OK = "ok"
    TIME_LIMIT = "time_limit"
    MEMORY_LIMIT = "memory_limit"
    OUTPUT_LIMIT = "output_limit"
    PROCESS_LIMIT = "process_limit"
    CRASH = "crash"
    STOPPED = "stopped"  # by the caller, before it ended


class Result(NamedTuple):
    """How a run ended. `status` is the exit status, or minus the signal, or None if it was stopped.

    `detail` says it in words. `left_running` means that its children outlived it and were killed.
    """

    outcome: Outcome
    detail: str
    status: int | None
    stdout: bytes
    stderr: bytes
    seconds: float
    memory: int
    left_running: bool

    @property
    def signal(self) -> int | None:
        """The signal that crashed the program. None if it exited, or if we stopped it."""
        is_signalled = self.outcome is Outcome.CRASH and self.status and self.status < 0
        return -self.status if is_signalled and self.status else None


class StartError(OSError):
    """We could not run the program. That is never the program's fault."""


def exceeded(limits: Limits, seconds: float, memory: int, output: int) -> Outcome | None:
    if output > limits.output:
        return Outcome.OUTPUT_LIMIT
    if memory > limits.memory:
        return Outcome.MEMORY_LIMIT
    return Outcome.TIME_LIMIT if seconds > limits.seconds else None


def outcome_of(status: int | None, stderr: bytes) -> Outcome:
    """Judge a program that kept within the limits that we measure."""
    if status is None:
        return Outcome.STOPPED
    if status == 0:
        return Outcome.OK
    if status == -signal.SIGXFSZ:
        return Outcome.OUTPUT_LIMIT
    return Outcome.MEMORY_LIMIT if _OUT_OF_MEMORY.search(stderr[-4096:]) else Outcome.CRASH


def explain(outcome: Outcome, limits: Limits, status: int | None = None) -> str:
    if outcome is Outcome.CRASH and status is not None and status < 0:
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"
    return {
        Outcome.TIME_LIMIT: f"took more than {limits.seconds:g} s",
        Outcome.MEMORY_LIMIT: f"needed more than {limits.memory / MEGABYTE:g} MB of memory",
        Outcome.OUTPUT_LIMIT: f"wrote more than {limits.output / MEGABYTE:g} MB",
        Outcome.PROCESS_LIMIT: f"ran more than {limits.processes} processes at once",
        Outcome.STOPPED: "was stopped",
    }.get(outcome, f"exited with status {status}")
