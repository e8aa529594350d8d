"""One run of a program: fed a file, or in conversation."""

import os
import select
import signal
import socket
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from mazekit.execution.launch import order_for
from mazekit.execution.limits import Limits, Outcome, Result, StartError, explain, outcome_of
from mazekit.execution.meter import Meter
from mazekit.execution.program import Program
from mazekit.execution.sandbox import OWN_PROCESSES, STARTED, sandbox_problem
from mazekit.execution.supervisor_pool import hire

_CHUNK = 2**16
_GRACE = 1.0  # seconds for a program's children to follow it out


def run(program: Program, limits: Limits, stdin: bytes | Path = b"") -> Result:
    """Run a program to its end, and keep what it writes. Raise StartError if we cannot."""
    content = stdin if isinstance(stdin, bytes) else stdin.read_bytes()
    with Session(program, limits, content) as session:
        return session.wait()


class Session:
    """A running program. When the `with` block ends, so has every process that it started.

    Without `stdin`, talk to it by `send` and `lines`. Lines that have been taken do not count
    towards the output limit. Each thread may have its own session.
    """

    def __init__(self, program: Program, limits: Limits, stdin: bytes | None = None) -> None:
        if os.name != "posix":
            raise StartError("running other programs needs Linux or macOS")
        self._program, self._limits = program, limits
        self._is_sandboxed = program.sandboxed and sandbox_problem() is None
        self._stdout, self._stderr, self._report = bytearray(), bytearray(), bytearray()
        self._unsent = bytearray()
        self._sources: dict[int, bytearray] = {}
        self._poll = select.poll()
        self._input: int | None = None
        self._has_ended = self._is_finished = False
        self._breach: Outcome | None = None
        with ExitStack() as self._cleanup:
            self._start(stdin)
            self._cleanup = self._cleanup.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._cleanup.close()

    def send(self, data: bytes) -> None:
        """Write to its standard input. This never blocks, even if the program does not read."""
        if self._input is not None:
            self._unsent += data

    def lines(self) -> Iterator[bytes]:
        """Yield each line that it writes, until it ends or breaks a limit."""
        searched = 0
        while self._pump():
            if (end := self._stdout.rfind(b"\n", searched)) >= 0:
                whole = bytes(self._stdout[:end])
                del self._stdout[: end + 1]
                yield from whole.split(b"\n")
            searched = len(self._stdout)
        if self._breach is None:
            self._drain()
            rest = bytes(self._stdout)
            self._stdout.clear()
            yield from rest.splitlines()

    def wait(self) -> Result:
        """Let it run until it ends or breaks a limit."""
        while self._pump():
            pass
        return self.stop()

    def stop(self) -> Result:
        """Kill whatever is still running, and report. Call this or `wait`, once."""
        grace = _GRACE if self._has_ended else 0
        status, seconds, memory, any_left = self._warden.ask("finish", grace)
        self._is_finished = True
        self._drain()
        self._meter.note(seconds, memory)
        if self._is_sandboxed and status is not None and not self._report.startswith(STARTED):
            raise self._start_error(self._stderr.decode(errors="replace").strip())
        if self._is_sandboxed:
            status = self._status_inside(status)
        if not self._has_ended:
            status = None
        stdout, stderr = (bytes(kept[: self._limits.output]) for kept in self._outputs())
        outcome = self._breach or self._check() or outcome_of(status, stderr)
        detail = explain(outcome, self._limits, status)
        usage = self._meter.seconds, self._meter.memory
        return Result(outcome, detail, status, stdout, stderr, *usage, self._has_ended and any_left)

    def _start(self, stdin: bytes | None) -> None:
        order = order_for(self._program, self._limits, self._is_sandboxed)
        self._warden = hire()
        self._cleanup.callback(self._let_warden_go)
        with ExitStack() as lent:
            self._end_notice, notice = self._listen(os.pipe(), bytearray(), lent)
            streams = [self._open_input(stdin, lent)]
            streams += [self._listen(os.pipe(), kept, lent)[1] for kept in self._outputs()]
            if self._is_sandboxed:  # unlike a pipe, a socket cannot be opened again through /proc
                near, far = (end.detach() for end in socket.socketpair())
                streams.append(self._listen((near, far), self._report, lent)[1])
            error = self._warden.ask("start", order, descriptors=[notice, *streams])
        if error:
            raise self._start_error(error)
        self._meter = Meter(self._warden, self._limits, OWN_PROCESSES * self._is_sandboxed)

    def _outputs(self) -> tuple[bytearray, bytearray]:
        return self._stdout, self._stderr

    def _listen(self, ends: tuple[int, int], kept: bytearray, lent: ExitStack) -> tuple[int, int]:
        near, far = ends
        self._cleanup.callback(os.close, near)
        lent.callback(os.close, far)
        os.set_blocking(near, False)
        self._sources[near] = kept
        self._poll.register(near, select.POLLIN)
        return ends

    def _open_input(self, stdin: bytes | None, lent: ExitStack) -> int:
        if stdin is None:
            far, self._input = os.pipe()
            self._cleanup.callback(os.close, self._input)
            # Holding the far end too means that a write can never raise SIGPIPE.
            self._cleanup.callback(os.close, far)
            os.set_blocking(self._input, False)
            return far
        # A copy can be rewound like the file, and the program cannot spoil the original.
        copy = lent.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        copy.write(stdin)
        copy.seek(0)
        return copy.fileno()

    def _let_warden_go(self) -> None:
        if self._is_finished:
            self._warden.release()
        else:  # interrupted, perhaps halfway through a request
            self._warden.dismiss()

    def _pump(self) -> bool:
        """Pass on what is waiting, in both directions. Say whether the run goes on."""
        if self._has_ended or self._breach:
            return False
        self._write()
        wait = self._meter.until_tick()
        # A program that sleeps with a question on its way to us is waiting, not idling.
        if not wait and self._meter.sample() and not self._poll.poll(0):
            self._meter.charge_sleep()
        for descriptor, _ in self._poll.poll(1 if self._unsent else wait * 1000):
            self._read(descriptor)
        self._breach = self._check()
        return self._breach is None

    def _write(self) -> None:
        if self._unsent and self._input is not None:
            with suppress(BlockingIOError):
                del self._unsent[: os.write(self._input, self._unsent)]

    def _read(self, descriptor: int) -> bool:
        try:
            data = os.read(descriptor, _CHUNK)
        except BlockingIOError:
            return False
        self._sources[descriptor] += data
        if not data:
            self._poll.unregister(descriptor)
            del self._sources[descriptor]
        if descriptor == self._end_notice or len(self._report) > len(STARTED):
            self._has_ended = True
        return bool(data)

    def _drain(self) -> None:
        has_ended = self._has_ended
        for descriptor, kept in list(self._sources.items()):
            while len(kept) <= self._limits.output + _CHUNK and self._read(descriptor):
                pass
        self._has_ended = has_ended  # an end that we caused is not the program's own

    def _check(self) -> Outcome | None:
        self._meter.output = len(self._stdout) + len(self._stderr)
        return self._meter.breach()

    def _status_inside(self, status: int | None) -> int | None:
        """Recover the program's own status from the shell's, where 128 + n stands for signal n."""
        told = self._report.removeprefix(STARTED).strip()
        status = int(told) if told.isdigit() else status
        return 128 - status if status and 128 < status < 128 + signal.NSIG else status

    def _start_error(self, cause: str) -> StartError:
        return StartError(f"could not start {self._program.command[0]}: {cause}")
