"""Compiling an untrusted program and running it under limits, in a sandbox where there is one."""

from mazekit.execution.build.command import paths_in
from mazekit.execution.build.compile import prepare
from mazekit.execution.build.directory import BuildError, Built
from mazekit.execution.limits import MEGABYTE, Limits
from mazekit.execution.program import Program, find_tool
from mazekit.execution.result import Outcome, Result, StartError
from mazekit.execution.sandbox import sandbox_problem
from mazekit.execution.session import Session, run
from mazekit.execution.supervisor_pool import stop_all

__all__ = [
    "MEGABYTE",
    "BuildError",
    "Built",
    "Limits",
    "Outcome",
    "Program",
    "Result",
    "Session",
    "StartError",
    "find_tool",
    "paths_in",
    "prepare",
    "run",
    "sandbox_problem",
    "stop_all",
]
