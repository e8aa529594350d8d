"""Quoting what a compiler or a program said."""

import re

_LONGEST_QUOTE = 160
# A linker names the fault without the word "error", and then its callers say only that it failed.
_ERROR = re.compile(r"error|exception|undefined reference|multiple definition", re.I)


def telling_line(messages: str, *, is_build: bool) -> str:
    """Pick a compiler's first error, or a program's last."""
    lines = messages.strip().splitlines()[:: 1 if is_build else -1]
    errors = [line for line in lines if _ERROR.search(line)]
    return next(iter(errors or lines), "").strip()[:_LONGEST_QUOTE]
