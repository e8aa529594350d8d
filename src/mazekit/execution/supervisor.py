"""The warden: a small process that starts one program at a time, and ends all that it started.

It adopts the program's orphans, so neither `setsid` nor a double fork escapes it. When its socket
closes, as when its owner is killed, it clears up and exits. Having one thread, it can fork safely.

It runs as a script, and imports nothing from the package.
"""

import ctypes
import marshal
import os
import resource
import select
import signal
import socket
import sys
import time
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

_SET_PARENT_DEATH_SIGNAL, _SET_CHILD_SUBREAPER = 1, 36
_IS_LINUX = sys.platform == "linux"
_IGNORED = (signal.SIGINT, signal.SIGPIPE, signal.SIGXFSZ)  # by Python, or by our owner
_HEADER = 4
_MOST_DESCRIPTORS = 5


def send(line: socket.socket, message: Any, descriptors: list[int] | None = None) -> None:
    body = marshal.dumps(message)
    packet = len(body).to_bytes(_HEADER) + body
    sent = socket.send_fds(line, [packet], descriptors) if descriptors else 0
    if sent < len(packet):
        line.sendall(packet[sent:])


def receive(line: socket.socket) -> tuple[Any, list[int]]:
    header, descriptors, _, _ = socket.recv_fds(line, _HEADER, _MOST_DESCRIPTORS)
    body = b""
    while header and (missing := int.from_bytes(header) - len(body)):
        if not (piece := line.recv(missing)):
            break
        body += piece
    return marshal.loads(body), descriptors  # raises EOFError if the other side has gone


class Process(NamedTuple):
    parent: int
    state: bytes
    seconds: float  # with those of the children that it has waited for
    threads: int
    memory: int


def _inspect(path: str) -> Process | None:
    try:
        with open(f"{path}/stat", "rb", buffering=0) as file:
            fields = file.read(2048).rpartition(b")")[2].split()
        seconds = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
        memory = int(fields[21]) * resource.getpagesize()
        return Process(int(fields[1]), fields[0], seconds, int(fields[17]), memory)
    except (OSError, IndexError):  # it has just ended
        return None


def _numbered(folder: str) -> set[int]:
    try:
        return {int(name) for name in os.listdir(folder) if name.isdigit()}
    except OSError:
        return set()


def _wants_to_run(pid: int, process: Process) -> bool:
    """Say whether any thread is computing, or waiting for a processor or a disk."""
    tasks = _numbered(f"/proc/{pid}/task") if process.threads > 1 else ()
    threads = [process, *(_inspect(f"/proc/{pid}/task/{task}") for task in tasks)]
    return any(thread.state in b"RD" for thread in threads if thread)


def _remove(folder: str) -> None:
    try:
        os.rmdir(folder)
    except OSError:
        import shutil  # here, since a larger warden is slower to fork

        with suppress(RecursionError):
            shutil.rmtree(folder, ignore_errors=True)


def _explain(error: BaseException) -> str:
    return getattr(error, "strerror", None) or repr(error)


class Supervisor:
    def __init__(self, line: socket.socket) -> None:
        self.line = line
        self.libc = ctypes.CDLL(None)
        self.prctl(_SET_CHILD_SUBREAPER, 1)
        os.chdir("/")  # bubblewrap starts here
        self.strangers: set[int] = set()  # never our descendants, so read only once
        self.child = 0
        self.scratch: str | None = None
        self.status: int | None = None
        self.end_notice: int | None = None  # a pipe that is closed when the child ends
        self.seconds, self.memory = 0.0, 0
        self.alarm, bell = os.pipe()
        os.set_blocking(bell, False)
        signal.set_wakeup_fd(bell, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
        signal.pthread_sigmask(signal.SIG_SETMASK, ())

    def prctl(self, option: int, value: int) -> None:
        if _IS_LINUX:
            self.libc.prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0)))

    def serve(self) -> None:
        try:
            while True:
                if self.line in self.wait(None, self.line):
                    (request, *arguments), descriptors = receive(self.line)
                    send(self.line, getattr(self, request)(*arguments, *descriptors))
                self.reap()
        except (EOFError, OSError):
            pass
        finally:
            self.finish(0)

    def wait(self, seconds: float | None, *others: socket.socket) -> list[Any]:
        """Sleep until a child ends, or one of `others` can be read."""
        watched: list[Any] = [self.alarm, *others]
        ready = select.select(watched, [], [], seconds)[0]
        if self.alarm in ready:
            os.read(self.alarm, 4096)
        return ready

    def start(self, order: dict[str, Any], end_notice: int, *streams: int) -> str:
        """Start a program with `streams` as descriptors 0 and up. Give the error, if any."""
        self.end_notice, self.status, self.seconds, self.memory = end_notice, None, 0.0, 0
        for descriptor in (end_notice, *streams):
            os.set_inheritable(descriptor, False)
        self.scratch = order.get("scratch")
        error = self.fork(order, streams) if self.scratch else self.spawn(order, streams)
        for descriptor in streams:
            os.close(descriptor)
        return error

    def spawn(self, order: dict[str, Any], streams: tuple[int, ...]) -> str:
        """Start a sandbox. It prepares itself, which spares us a fork at three times the cost."""
        try:
            self.child = os.posix_spawn(
                order["command"][0],
                order["command"],
                order["environment"],
                file_actions=[(os.POSIX_SPAWN_DUP2, old, new) for new, old in enumerate(streams)],
                setsid=True,
                setsigdef=_IGNORED,
            )
        except (OSError, ValueError) as error:
            return _explain(error)
        return ""

    def fork(self, order: dict[str, Any], streams: tuple[int, ...]) -> str:
        errors, complaint = os.pipe()
        self.child = os.fork()
        if self.child == 0:
            self.become(order, streams, complaint)
        os.close(complaint)
        with open(errors, "rb") as pipe:
            return pipe.read().decode(errors="replace")

    def become(self, order: dict[str, Any], streams: tuple[int, ...], complaint: int) -> NoReturn:
        try:
            os.setsid()
            self.prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
            for ignored in _IGNORED:
                signal.signal(ignored, signal.SIG_DFL)
            for name, most in order["rlimits"].items():
                with suppress(ValueError, OSError):  # a lower limit is in force already
                    resource.setrlimit(getattr(resource, name), (most, most))
            for number, descriptor in enumerate(streams):
                os.dup2(descriptor, number)
            os.mkdir(order["scratch"], 0o700)
            os.chdir(order["folder"])
            os.execve(order["command"][0], order["command"], order["environment"])
        except BaseException as error:
            os.write(complaint, _explain(error).encode())
        finally:
            os._exit(127)

    def reap(self) -> bool:
        """Collect the children that have ended, and say whether any remain."""
        with suppress(ChildProcessError):
            while (ended := os.wait4(-1, os.WNOHANG))[0]:
                pid, status, usage = ended
                self.seconds += usage.ru_utime + usage.ru_stime
                unit = 1 if sys.platform == "darwin" else 1024
                self.memory = max(self.memory, usage.ru_maxrss * unit)
                if pid == self.child and self.end_notice is not None:
                    self.status = os.waitstatus_to_exitcode(status)
                    os.close(self.end_notice)
                    self.end_notice = None
            return True
        return False

    def descendants(self) -> dict[int, Process]:
        everyone = _numbered("/proc") if _IS_LINUX else set()
        self.strangers &= everyone
        found = {pid: _inspect(f"/proc/{pid}") for pid in everyone - self.strangers}
        children: dict[int, list[int]] = {}
        for pid, process in found.items():
            if process and pid != os.getpid():
                children.setdefault(process.parent, []).append(pid)
        # One whose parent ended as we read is in neither family, and is read again next time.
        ours, others = children.pop(os.getpid(), []), [0, *self.strangers]
        for family in (ours, others):
            for pid in family:
                family.extend(children.pop(pid, ()))
        self.strangers.update(others)
        return {pid: process for pid in ours if (process := found[pid])}

    def census(self) -> tuple[float, int, int, bool]:
        """Give the processor time, the memory, the number of processes, and whether any is busy."""
        family = self.descendants()
        return (
            self.seconds + sum(process.seconds for process in family.values()),
            sum(process.memory for process in family.values()),
            len(family),
            any(_wants_to_run(pid, process) for pid, process in family.items()),
        )

    def finish(self, grace: float) -> tuple[int | None, float, int, bool]:
        """Kill what is left after `grace` seconds. Give the status, usage, and whether any was."""
        deadline = time.monotonic() + grace
        while (any_left := self.reap()) and time.monotonic() < deadline:
            self.wait(0.05)
        status = self.status
        # Killing the group at one stroke outruns a program that keeps forking.
        if self.child and (any_left or not _IS_LINUX):  # elsewhere, orphans are not ours to see
            with suppress(OSError):
                os.killpg(self.child, signal.SIGKILL)
        while self.reap():
            for pid in self.descendants():
                with suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
            self.wait(0.01)
        if self.scratch:
            _remove(self.scratch)
        self.child, self.scratch = 0, None
        return status, self.seconds, self.memory, any_left


if __name__ == "__main__":
    # As descriptor 3, the socket keeps what we receive clear of the numbers that a program gets.
    Supervisor(socket.socket(fileno=os.dup(0))).serve()
