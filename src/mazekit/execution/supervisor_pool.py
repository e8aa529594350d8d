"""Wardens for hire. Each run takes an idle one, so only the first pays for starting it."""

import atexit
import os
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from mazekit.execution.limits import StartError

_lock = threading.RLock()
_all: set["SupervisorClient"] = set()
_idle: list["SupervisorClient"] = []


class SupervisorClient:
    """Our end of the line to a process that runs `supervisor.py`."""

    def __init__(self) -> None:
        self.line, far_end = socket.socketpair()
        self.line.settimeout(None)
        with far_end:
            # Its own session keeps it alive through Ctrl-C, to clear up.
            self.process = subprocess.Popen(
                [sys.executable, "-I", "-S", Path(__file__).with_name("supervisor.py")],
                stdin=far_end.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

    def ask(self, *request: Any, descriptors: list[int] | None = None) -> Any:
        from mazekit.execution.supervisor import receive, send  # it needs a Unix

        try:
            send(self.line, request, descriptors)
            return receive(self.line)[0]
        except (EOFError, OSError):
            raise StartError("lost the process that watches over the program") from None

    def release(self) -> None:
        with _lock:
            if self in _all:
                _idle.append(self)

    def stop(self) -> None:
        """Have it kill whatever it is running, and wait until it has."""
        with suppress(OSError):
            self.line.shutdown(socket.SHUT_RDWR)
        self.process.wait()

    def dismiss(self) -> None:
        self.stop()
        self.line.close()
        with _lock:
            _all.discard(self)


def hire() -> SupervisorClient:
    with _lock:
        while _idle:
            warden = _idle.pop()
            if warden.process.poll() is None:
                return warden
            warden.line.close()
            _all.discard(warden)
        warden = SupervisorClient()
        _all.add(warden)
        return warden


@atexit.register
def stop_all() -> None:
    """End every program that any thread is running. Those runs raise StartError."""
    with _lock:
        wardens, idle = list(_all), list(_idle)
        _all.clear()
        _idle.clear()
        for warden in wardens:
            warden.stop()
    for warden in idle:
        warden.line.close()


def stop_all_and_exit() -> NoReturn:
    """End this process, with no moment in which another thread could start a program."""
    with _lock:
        stop_all()
        os._exit(0)


def _disown() -> None:
    """A forked copy must neither use its parent's wardens nor keep their lines open."""
    global _lock
    _lock = threading.RLock()
    for warden in _all:
        warden.line.close()
        warden.process.returncode = 0
    _all.clear()
    _idle.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown)
