"""A pool of supervisor processes, reused between runs because each is slow to start."""

import atexit
import os
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from mazekit.execution.result import StartError

_lock = threading.RLock()
_all: set["SupervisorClient"] = set()
_idle: list["SupervisorClient"] = []


class SupervisorClient:
    """Our end of the socket to a process that runs `supervisor.py`."""

    def __init__(self) -> None:
        self.connection, child_end = socket.socketpair()
        self.connection.settimeout(None)
        with child_end:
            # Its own session keeps it alive through Ctrl-C, to clean up.
            self.process = subprocess.Popen(
                [sys.executable, "-I", "-S", Path(__file__).with_name("supervisor.py")],
                stdin=child_end.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

    def call(self, *request: Any, descriptors: list[int] | None = None) -> Any:
        """Call a method of `Supervisor`, given its name and arguments."""
        from mazekit.execution.supervisor import receive, send  # it needs a Unix

        try:
            send(self.connection, request, descriptors)
            return receive(self.connection)[0]
        except (EOFError, OSError):
            raise StartError("lost the process that watches over the program") from None

    def release(self) -> None:
        with _lock:
            if self in _all:
                _idle.append(self)

    def stop(self) -> None:
        """Have it kill whatever it is running, and wait until it has."""
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)
        self.process.wait()

    def close(self) -> None:
        self.stop()
        self.connection.close()
        with _lock:
            _all.discard(self)


def acquire() -> SupervisorClient:
    """Take an idle supervisor, or start one. Afterwards, `release` or `close` it."""
    with _lock:
        while _idle:
            supervisor = _idle.pop()
            if supervisor.process.poll() is None:
                return supervisor
            supervisor.connection.close()
            _all.discard(supervisor)
        supervisor = SupervisorClient()
        _all.add(supervisor)
        return supervisor


@atexit.register
def stop_all() -> None:
    """End every program that any thread is running. Those runs raise StartError."""
    with _lock:
        supervisors, idle = list(_all), list(_idle)
        _all.clear()
        _idle.clear()
        for supervisor in supervisors:
            supervisor.stop()
    for supervisor in idle:
        supervisor.connection.close()


def stop_all_and_exit() -> NoReturn:
    """End this process, with no moment in which another thread could start a program."""
    with _lock:
        stop_all()
        os._exit(0)


def _forget_after_fork() -> None:
    """A forked child must neither use its parent's supervisors nor keep their sockets open."""
    global _lock
    _lock = threading.RLock()
    for supervisor in _all:
        supervisor.connection.close()
        supervisor.process.returncode = 0
    _all.clear()
    _idle.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_after_fork)
