"""Compiling an untrusted program and running it under limits, in a sandbox where there is one."""

from mazekit.execution.build.command import paths_in
from mazekit.execution.build.compile import prepare
from mazekit.execution.build.directory import BuildError, BuiltProgram
from mazekit.execution.limit_enforcement import MEGABYTE, Limits
from mazekit.execution.program import Program
from mazekit.execution.result import Outcome, Result, StartError
from mazekit.execution.sandbox import no_sandbox_reason
from mazekit.execution.session import Session, run
