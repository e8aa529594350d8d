"""Counts that describe a maze's shape. `is_open` and `unseen` are 1 on floor and 0 on walls."""

from mazekit._kernels.buffers import Ints


def count_links(is_open: bytes, stride: int) -> int:
    """Count the pairs of open cells that are next to each other."""
    links = 0
    for cell in range(stride, len(is_open) - stride):
        links += is_open[cell] * (is_open[cell + 1] + is_open[cell + stride])
    return links


def count_dead_ends(is_open: bytes, stride: int) -> int:
    """Count the open cells that have just one open neighbour."""
    dead_ends = 0
    for cell in range(stride, len(is_open) - stride):
        ways = is_open[cell - stride] + is_open[cell + 1] + is_open[cell + stride]
        dead_ends += is_open[cell] & (ways + is_open[cell - 1] == 1)
    return dead_ends


def erase_part(unseen: bytearray, offsets: Ints, stack: Ints, start: int) -> int:
    """Erase the floor that `start` reaches, and count it."""
    stack[0], unseen[start] = start, 0
    height, erased = 1, 0
    while height:
        height -= 1
        cell = stack[height]
        erased += 1
        for direction in range(4):
            neighbour = cell + offsets[direction]
            if unseen[neighbour]:
                stack[height], unseen[neighbour] = neighbour, 0
                height += 1
    return erased


def erase_parts(unseen: bytearray, offsets: Ints, stack: Ints) -> int:
    """Erase all the floor, and count the separate parts that it was in."""
    parts = 0
    for cell in range(len(unseen)):
        if unseen[cell]:
            erase_part(unseen, offsets, stack, cell)
            parts += 1
    return parts
