"""A problem package in Kattis's legacy layout."""

from mazekit.judge.export.kattis.package import kattis_package

__all__ = ["kattis_package"]
