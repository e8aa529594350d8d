"""Suites of test cases: our own, made from a seed, and an instructor's, read from a folder."""

from mazekit.judge.cases.folder import read_suite, write_suite
from mazekit.judge.cases.suite import LARGEST, SMALLEST, Case, make_suite

__all__ = ["LARGEST", "SMALLEST", "Case", "make_suite", "read_suite", "write_suite"]
