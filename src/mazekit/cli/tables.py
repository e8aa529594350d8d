"""Tables for the terminal and for spreadsheets, in which a user's text stays text."""

import csv
import io
from collections.abc import Collection, Iterable, Sequence

from mazekit.cli.streams import printable

_FORMULA_STARTS = ("=", "+", "-", "@")


def table_lines(rows: Sequence[Sequence[object]], left: Collection[int] = (0,)) -> list[str]:
    """Line up the columns: those in `left` by their left edge, and the rest by their right."""
    from rich.cells import cell_len

    texts = [[printable(str(value)) for value in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]

    def padded(place: int, text: str) -> str:
        gap = " " * (widths[place] - cell_len(text))
        return text + gap if place in left else gap + text

    return ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in texts]


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """Write CSV. A byte-order mark is added only where Excel needs one to read it as UTF-8."""
    sheet = io.StringIO()
    csv.writer(sheet).writerows(map(_inert, row) for row in rows)
    text = sheet.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _inert(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    # Where the list separator is a semicolon, a cell begins after each one.
    parts = (f"'{x}" if x.lstrip(' "').startswith(_FORMULA_STARTS) else x for x in text.split(";"))
    return ";".join(parts)
