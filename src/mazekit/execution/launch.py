"""What a supervisor needs to start a program: its command, environment and hard limits."""

import os
import tempfile
from pathlib import Path
from typing import Any

from mazekit.execution.limits import MEGABYTE, Limits, hard_limits
from mazekit.execution.program import Program
from mazekit.execution.sandbox import SCRATCH, sandboxed_command

_SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"


def launch_spec(program: Program, limits: Limits, is_sandboxed: bool) -> dict[str, Any]:
    """The sandbox sets up its own temporary folder and limits. Without it, the supervisor does."""
    program = program._replace(command=_with_java_heap(program.command, limits))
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
    if is_sandboxed:
        return {"command": sandboxed_command(program, limits), "environment": environment}
    file_size, cpu_time = hard_limits(limits)
    return {
        "command": list(program.command),
        "environment": environment,
        "folder": str(program.folder or scratch),
        "scratch": str(scratch),
        "rlimits": {"RLIMIT_CORE": 0, "RLIMIT_FSIZE": file_size, "RLIMIT_CPU": cpu_time},
    }


def _with_java_heap(command: tuple[str, ...], limits: Limits) -> tuple[str, ...]:
    """Java sizes its heap by the machine, and would exceed the limit before collecting garbage."""
    prefix = {"java": "", "javac": "-J"}.get(os.path.basename(command[0]))
    if prefix is None:
        return command
    heap = max(8, limits.memory // MEGABYTE * 7 // 8 - 48)
    flags = (f"-Xmx{heap}m", "-XX:+UseSerialGC", "-XX:-UsePerfData")
    return (command[0], *(prefix + flag for flag in flags), *command[1:])
