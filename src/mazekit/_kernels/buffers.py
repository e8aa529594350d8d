"""Memory for the kernels, all of it zero at first."""

import mmap
from array import array
from collections.abc import Iterable
from contextlib import suppress
from typing import TypeAlias

Bytes: TypeAlias = bytearray | memoryview
Tiles: TypeAlias = bytes | Bytes  # only read, and 0 for a wall
Ints: TypeAlias = memoryview  # of 32-bit integers
Floats: TypeAlias = "memoryview[float]"

FAR = 1 << 29  # a distance that is out of reach; two of them still add up to 32 bits

_HUGE_PAGE = 2 << 20
_CHEAPER_TO_CLEAR = 512 << 10


def dense(size: int) -> memoryview:
    """Get bytes of which most will be used."""
    if size < _HUGE_PAGE:
        return memoryview(bytearray(size))
    # Linux aligns only a whole number of huge pages. A last one that is barely used is left small.
    whole = -(-size // _HUGE_PAGE) * _HUGE_PAGE
    return _pages(whole, "MADV_HUGEPAGE", size + _HUGE_PAGE * 7 // 8)[:size]


def sparse(size: int) -> memoryview:
    """Get bytes of which few may be used. Only the pages that are touched cost time or memory."""
    if size < _CHEAPER_TO_CLEAR:
        return memoryview(bytearray(size))
    return _pages(size, "MADV_NOHUGEPAGE", size)


def zeros(count: int) -> Ints:
    return dense(4 * count).cast("i")


def floats(count: int) -> Floats:
    return dense(8 * count).cast("d")


def sparse_zeros(count: int) -> Ints:
    return sparse(4 * count).cast("i")


def ints(values: Iterable[int]) -> Ints:
    return memoryview(array("i", values))


def _pages(size: int, advice: str, advised: int) -> memoryview:
    private = {"flags": mmap.MAP_PRIVATE} if hasattr(mmap, "MAP_PRIVATE") else {}
    try:
        pages = mmap.mmap(-1, size, **private)
    except OSError as error:
        raise MemoryError from error
    with suppress(AttributeError, OSError):  # only a hint, and only Linux takes it
        pages.madvise(getattr(mmap, advice), 0, advised)
    return memoryview(pages)
