"""A class's grades, as a page."""

from mazekit.judge.report.page import report_page

__all__ = ["report_page"]
