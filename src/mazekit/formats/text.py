"""From bytes, however they were saved, to plain lines."""

import codecs
import re

from mazekit.errors import MazeError

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SUBSTITUTES = {
    "\r\n": "\n",
    **dict.fromkeys("\r\f\v\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\xa0\u2007\u202f", " "),  # non-breaking spaces
    **dict.fromkeys("\ufeff\u200b", ""),  # invisible
}
_CONTROLS = [chr(code) for code in (*range(32), 127) if chr(code) not in "\t\n"]
_FENCE = re.compile(r"[ \t]*(`{3,}|~{3,})[^`]*")


def plain_lines(data: str | bytes) -> list[str]:
    """Split the input into lines. What is no part of it is blanked, so line numbers stay true."""
    text = data if isinstance(data, str) else _decode(data)
    for saved, plain in _SUBSTITUTES.items():
        if saved[0] in text:
            text = text.replace(saved, plain)
    text = text.removesuffix("\x1a")  # the end-of-file mark of old DOS tools
    _refuse_binary(text)
    lines = text.split("\n")
    return _inside_fence(lines) if "`" in text or "~" in text else lines


def _decode(data: bytes) -> str:
    encoding = _declared_encoding(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding is None:  # an old code page, where only a title or a space can be beyond ASCII
            return data.decode("cp1252", errors="replace")
        before = data[: error.start].decode(encoding, errors="replace")
        raise _error_after(before, f"this is binary data, or broken {encoding.upper()}") from None


def _declared_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero that is half of nearly every character.
    head = data[:4096]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 > 4 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _refuse_binary(text: str) -> None:
    places = [place for control in _CONTROLS if (place := text.find(control)) >= 0]
    if places:
        first = min(places)
        cause = f"this is binary data, not text (control character 0x{ord(text[first]):02x})"
        raise _error_after(text[:first], cause)


def _error_after(before: str, cause: str) -> MazeError:
    return MazeError(cause, line=before.count("\n") + 1, column=len(before) - before.rfind("\n"))


def _inside_fence(lines: list[str]) -> list[str]:
    """Keep only what a Markdown fence encloses. Half a fence, from a hasty copy, is dropped."""
    fences = [place for place, line in enumerate(lines) if _FENCE.fullmatch(line)]
    if len(fences) > 2:
        raise MazeError("a second fenced block; keep only the maze's", line=fences[2] + 1)
    # Tildes also underline titles, so a pair of fences must have something between them.
    if len(fences) == 2 and fences[1] - fences[0] > 2:
        return [""] * (fences[0] + 1) + lines[fences[0] + 1 : fences[1]]
    return ["" if place in fences else line for place, line in enumerate(lines)]
