"""A sign of life during one long search, whose total work is not known beforehand."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 1.0


@contextmanager
def searching(description: str) -> Iterator[None]:
    """If the body takes a while, show a spinner and the time on standard error, if a terminal.

    Another thread draws them, which it can since searches release the global interpreter lock.
    """
    if sys.stderr is None or not sys.stderr.isatty():
        yield
        return
    from threading import Event, Thread

    is_over = Event()

    def show() -> None:
        if is_over.wait(_QUIET_SECONDS):
            return
        from rich.console import Console
        from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

        columns = SpinnerColumn(), description, TimeElapsedColumn()
        with Progress(*columns, console=Console(stderr=True), transient=True) as display:
            display.add_task(description, total=None)
            is_over.wait()

    thread = Thread(target=show, daemon=True)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()
