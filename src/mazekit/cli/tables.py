"""Tables for the terminal and for spreadsheets, in which a user's text stays text."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Sequence

from mazekit.wording import printable

# Where the list separator is a semicolon, a cell also begins after each one.
_FORMULA_START = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@])')


def table_lines(rows: Sequence[Sequence[object]], left: Collection[int] = (0,)) -> list[str]:
    """Line up the columns: those in `left` by their left edge, and the rest by their right."""
    from rich.cells import cell_len

    texts = [[printable(str(value)) for value in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]

    def padded(column: int, text: str) -> str:
        gap = " " * (widths[column] - cell_len(text))
        return text + gap if column in left else gap + text

    return ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in texts]


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """Write CSV in which no text is a formula or holds a control character."""
    return verbatim_csv(
        [escape_formula(printable(it)) if isinstance(it, str) else it for it in row] for row in rows
    )


def verbatim_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Write CSV. A byte-order mark is added only where Excel needs one to read it as UTF-8."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows(rows)
    text = buffer.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def escape_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return _FORMULA_START.sub("'", text)
