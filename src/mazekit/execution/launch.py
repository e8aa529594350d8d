"""The order that a warden is given: the whole command, its surroundings and its hard limits."""

import math
import os
import tempfile
from pathlib import Path
from typing import Any

from mazekit.execution.limits import MEGABYTE, Limits
from mazekit.execution.program import Program
from mazekit.execution.sandbox import SCRATCH, SCRATCH_SIZE, confine

_SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"


def order_for(program: Program, limits: Limits, is_sandboxed: bool) -> dict[str, Any]:
    """The sandbox sets its own scratch folder and limits. Outside it, the warden does."""
    program = program._replace(command=_fit_java(program.command, limits))
    scratch, path = SCRATCH, _SYSTEM_PATH
    if not is_sandboxed:
        scratch = Path(tempfile.gettempdir(), f"mazekit-{os.urandom(8).hex()}")
        path = os.environ.get("PATH", path)
    environment = {
        "PATH": os.pathsep.join([os.path.dirname(program.command[0]), path]),
        "HOME": str(scratch),
        "TMPDIR": str(scratch),
        "LANG": "C.UTF-8",
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONHASHSEED": "0",  # so that a run can be repeated
        **dict(program.environment),
    }
    file_size = max(limits.output, SCRATCH_SIZE)
    seconds = math.ceil(2 * limits.seconds) + 5  # only for when we cannot watch, as after Ctrl-Z
    if is_sandboxed:
        return {"command": confine(program, file_size, seconds), "environment": environment}
    return {
        "command": list(program.command),
        "environment": environment,
        "folder": str(program.folder or scratch),
        "scratch": str(scratch),
        "rlimits": {"RLIMIT_CORE": 0, "RLIMIT_FSIZE": file_size, "RLIMIT_CPU": seconds},
    }


def _fit_java(command: tuple[str, ...], limits: Limits) -> tuple[str, ...]:
    """Java sizes its heap by the machine, and would pass the limit before collecting garbage."""
    prefix = {"java": "", "javac": "-J"}.get(os.path.basename(command[0]))
    if prefix is None:
        return command
    heap = max(8, limits.memory // MEGABYTE * 7 // 8 - 48)
    flags = (f"-Xmx{heap}m", "-XX:+UseSerialGC", "-XX:-UsePerfData")
    return (command[0], *(prefix + flag for flag in flags), *command[1:])
