"""Finding the processes that a test started, by a word in their commands."""

import time
from contextlib import suppress
from pathlib import Path

# A program that leaves a detached process behind, for under a minute.
DAEMON = """
import os, time
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        time.sleep(50)
    os._exit(0)
os.wait()
"""


def running_with(word):
    found = []
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if str(word).encode() in command.read_bytes():
                found.append(int(command.parent.name))
    return found


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()
