"""From the bytes that a program wrote to text and numbers."""

import re
from itertools import zip_longest

from mazekit.errors import MazeError
from mazekit.formats.text import plain_lines
from mazekit.judge.checking.judgement import Fault, WrongError

NUMBER = r"[-+]?[0-9]{1,20}"  # enough for any C integer; Python refuses very long ones

_NOT_A_NUMBER = re.compile(rf"(?<!\S)(?!{NUMBER}(?!\S))\S+")
_PLAIN = bytes(range(32, 96)) + bytes(range(97, 126)) + b"\t\n"  # what `plain_lines` leaves alone
_LONGEST_QUOTE = 40


def decode(output: bytes) -> str:
    """Give the text of an output, however it was saved."""
    if not output.translate(None, _PLAIN):
        return output.decode()
    try:
        return "\n".join(plain_lines(output))
    except MazeError as error:
        reason = f"line {error.line} of the output is not plain text; it begins {quote(output)}"
        raise WrongError(Fault("output is not text", reason)) from None


def quote(text: str | bytes) -> str:
    """Show the beginning of a program's text, in ASCII."""
    shown = ascii(text[:_LONGEST_QUOTE]).removeprefix("b")
    return shown + "..." * (len(text) > _LONGEST_QUOTE)


def require_some(text: str) -> None:
    if not text or text.isspace():
        raise WrongError(Fault("no output", "the output is empty"))


def numbers_in(text: str) -> list[int]:
    """Read an output that should hold whole numbers and nothing else."""
    require_some(text)
    if stray := _NOT_A_NUMBER.search(text):
        line = text.count("\n", 0, stray.start()) + 1
        reason = f"line {line} has {quote(stray[0])}; print only whole numbers, between spaces"
        raise WrongError(Fault("text among the numbers", reason))
    return list(map(int, text.split()))


def require_exact(output: bytes, exact: bytes) -> None:
    """Refuse a right answer that is not written byte for byte as it should be."""
    lines = zip_longest(output.splitlines(True), exact.splitlines(True), fillvalue=b"")
    for number, (line, wanted) in enumerate(lines, 1):
        if line != wanted:
            column = next(n for n, (a, b) in enumerate(zip_longest(line, wanted)) if a != b)
            first = max(0, column - _LONGEST_QUOTE // 2)
            reason = (
                f"the answer is right but its layout is not: line {number}, column {column + 1} "
                f"has {_byte_at(line, column)} where {_byte_at(wanted, column)} belongs"
            )
            drawing = f"expected {quote(wanted[first:])}\nactual   {quote(line[first:])}"
            raise WrongError(Fault("wrong spacing", reason, drawing))


def _byte_at(line: bytes, column: int) -> str:
    return quote(line[column : column + 1]) if column < len(line) else "the end of the output"
