"""Progress on standard error, for a person who is watching."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def track(items: Iterable[Item], total: int, description: str) -> Iterator[Item]:
    """Pass `items` through, with a bar if standard error is a terminal."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield from items
        return
    # Rich takes longer to import than most commands take to run.
    from rich import progress
    from rich.console import Console

    yield from progress.track(
        items, description, total, console=Console(stderr=True), transient=True
    )
