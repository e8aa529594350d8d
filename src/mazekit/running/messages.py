"""Quoting what a compiler or a program said."""

_LONGEST_QUOTE = 160


def telling_line(messages: str, *, is_build: bool) -> str:
    """Pick a compiler's first error, or a program's last."""
    lines = messages.strip().splitlines()[:: 1 if is_build else -1]
    errors = [line for line in lines if "error" in line.lower() or "exception" in line.lower()]
    return next(iter(errors or lines), "").strip()[:_LONGEST_QUOTE]
