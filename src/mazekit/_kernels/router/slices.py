"""Long loops in slices, since Python notices Ctrl-C only in code that is not compiled."""

from collections.abc import Iterator

SIZE = 1 << 20


def slices(count: int) -> Iterator[tuple[int, int]]:
    """Yield the `first` and `stop` of ranges that together make `range(count)`."""
    for first in range(0, count, SIZE):
        yield first, min(first + SIZE, count)
