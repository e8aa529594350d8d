"""Progress on standard error, for a person who is watching."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")


@contextmanager
def progress_bar(total: int, description: str) -> Iterator[Callable[[int], None]]:
    """Lend a function that advances a bar, which is drawn if standard error is a terminal."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield lambda _steps: None
        return
    # Rich takes longer to import than most commands take to run.
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bars:
        bar = bars.add_task(description, total=total)
        yield lambda steps: bars.advance(bar, steps)


def track(items: Iterable[Item], total: int, description: str) -> Iterator[Item]:
    """Pass `items` through, with a bar."""
    with progress_bar(total, description) as advance:
        for item in items:
            yield item
            advance(1)
