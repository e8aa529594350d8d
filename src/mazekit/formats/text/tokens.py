"""Splitting a line into tokens, whatever separates them. Each token becomes one character."""

from collections import Counter

from mazekit.formats.text.codes import PADDING, Codes, is_number, plain_token

_DELIMITERS = ",;\t|"
_BOOLEANS = ("true", "false")
_ENOUGH = 4000  # characters of a line, to see how it is separated


class Splitter:
    """Splits lines at a `separator`: a delimiter, " " for white space, or "" for none.

    With none, a token is every character, or every other one from `offset` if `step` is 2.
    """

    def __init__(self, separator: str = "", offset: int = 0, step: int = 1) -> None:
        self.separator, self.offset, self.step = separator, offset, step
        self.codes, self.is_delimited = Codes(), separator not in ("", " ")

    def split(self, line: str) -> str:
        if not self.separator:
            is_spaced = self.step > 1 and not line[1 - self.offset :: 2].strip()
            return line[self.offset :: 2] if is_spaced else line
        tokens, between = line[::2], line[1::2]
        if between.count(self.separator) == len(between) and self.separator not in tokens:
            # Each is one character, as most are, so there is nothing to look up.
            return tokens + " " * (len(tokens) == len(between) > 0 and self.separator != " ")
        return "".join(map(self.codes.__getitem__, self.tokens(line)))

    def tokens(self, line: str) -> list[str]:
        return line.split(None if self.separator == " " else self.separator)

    def column(self, line: str, index: int) -> int:
        """Find where a token begins, counting from 1. Past the last is the end of the line."""
        if not self.separator:
            return self.offset + index * self.step + 1
        *_, rest = pieces = line.split(None if self.separator == " " else self.separator, index)
        return 1 + (len(line) - len(rest.lstrip(" ")) if len(pieces) > index else len(line))


def find_splitter(lines: list[str]) -> Splitter:
    """Choose the separator by which most of the text falls into rows of one width."""
    unsplit = _agreeing(lines, [len(line.rstrip()) for line in lines])
    for splitter in map(Splitter, _DELIMITERS + " "):
        rows = [line for line in lines if _holds_values(line, splitter)]
        fields = [splitter.split(row) for row in rows]  # an empty last one may or may not count
        lengths = ([*map(len, fields)], [len(row.rstrip()) for row in fields])
        rows = max((_agreeing(rows, widths) for widths in lengths), key=len)
        is_header = len(rows) == 1 < len(lines) and len(splitter.split(rows[0])) == 2
        is_enough = rows and not is_header and 3 * _ink(rows) >= 2 * _ink(unsplit)
        if is_enough and (splitter.separator != " " or _needs_no_spaces(rows, unsplit)):
            return splitter
    if len(unsplit) > 2:  # spaces may be both floor and separator, inside a wall like `# # #`
        offset = (len(unsplit[0]) - len(unsplit[0].lstrip())) % 2
        is_spaced = not any(row[1 - offset :: 2].strip() for row in unsplit)
        walls = (row.strip()[:_ENOUGH:2] for row in (unsplit[0], unsplit[-1]))
        if is_spaced and all(wall.count(wall[0]) > max(2, len(wall) / 2) for wall in walls):
            return Splitter("", offset, 2)
    return Splitter()


def _needs_no_spaces(rows: list[str], unsplit: list[str]) -> bool:
    """Spaces separate only where they are evenly spread, and another symbol can be the floor."""
    text = "\n".join(row.strip()[:_ENOUGH] for row in rows).upper()
    symbols = set("".join(text.split()))
    is_single_spaced = "  " not in text and "%" not in text  # Pacman's food may alternate
    is_even = is_single_spaced or (rows == unsplit and len(rows) > 2) or "0" in symbols
    return is_even and bool(symbols - set("#%BSEGXAP")) and (len(symbols) > 1 or rows == unsplit)


def _holds_values(line: str, splitter: Splitter) -> bool:
    if splitter.separator not in line.strip():
        return False
    tokens = splitter.tokens(line[:_ENOUGH])[: -1 if len(line) > _ENOUGH else None]
    filled = [token for token in tokens if token.strip(PADDING)]
    if len(filled) < 2 or (splitter.separator == "|" and len(tokens) > len(filled) + 2):
        return False
    names = map(plain_token, set(filled))
    return all(len(name) == 1 or is_number(name) or name.lower() in _BOOLEANS for name in names)


def _agreeing(lines: list[str], widths: list[int]) -> list[str]:
    """Keep the lines of the width that holds the most text."""
    ink: Counter[int] = Counter()
    for line, width in zip(lines, widths, strict=True):
        ink[width] += _ink([line])
    best = max(ink, key=lambda width: (widths.count(width) > 1, ink[width]), default=0)
    return [line for line, width in zip(lines, widths, strict=True) if width == best]


def _ink(lines: list[str]) -> int:
    return sum(len(line) - line.count(" ") for line in lines)
