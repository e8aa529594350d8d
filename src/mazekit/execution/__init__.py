"""Compiling an untrusted program and running it under limits, in a sandbox where there is one."""

from mazekit.execution.build.command import paths_in
from mazekit.execution.build.compile import prepare
from mazekit.execution.build.directory import BuildError, Built
from mazekit.execution.limits import MEGABYTE, Limits
from mazekit.execution.program import Program
from mazekit.execution.result import Outcome, Result, StartError
from mazekit.execution.sandbox import sandbox_problem
from mazekit.execution.session import Session, run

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
    "paths_in",
    "prepare",
    "run",
    "sandbox_problem",
]
