"""Running a stranger's program under limits, in a sandbox where there is one."""

from mazekit.running.limits import MEGABYTE, Limits, Outcome, Result, StartError
from mazekit.running.prepare import paths_in, prepare
from mazekit.running.program import Program, find_tool
from mazekit.running.sandbox import sandbox_problem
from mazekit.running.session import Session, run
from mazekit.running.wardens import stop_all
from mazekit.running.workshop import BuildError, Built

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
