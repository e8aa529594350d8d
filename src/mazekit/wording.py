"""Phrases and escaping that the messages of every layer share."""


def counted(count: float, noun: str, spec: str = "") -> str:
    """Give "1 step" or "2 steps". `spec` formats the number."""
    return f"{count:{spec}} {noun}{'' if count == 1 else 's'}"


def printable(text: str, keep: str = "") -> str:
    """Escape control characters, but for those in `keep`, so that a user's text stays text."""
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)
