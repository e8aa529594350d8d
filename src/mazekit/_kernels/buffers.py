"""Memory for the kernels."""

import mmap
from array import array
from collections.abc import Iterable
from contextlib import suppress
from typing import TypeAlias

Ints: TypeAlias = memoryview  # of 32-bit integers

FAR = 1 << 29  # a distance that is out of reach; two of them still add up to 32 bits

_HUGE_PAGE = 2 << 20


def zeros(count: int) -> Ints:
    """Make room for `count` integers. In a large buffer, only the part that is used costs."""
    size = 4 * count
    if size < _HUGE_PAGE or not hasattr(mmap, "MADV_HUGEPAGE"):
        return memoryview(bytearray(size)).cast("i")
    try:
        pages = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    except OSError as error:
        raise MemoryError from error
    with suppress(OSError):  # only a hint: one page fault in place of 512
        pages.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(pages).cast("i")


def ints(values: Iterable[int]) -> Ints:
    return memoryview(array("i", values))
