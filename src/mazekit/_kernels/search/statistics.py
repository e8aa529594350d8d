"""Counts that describe a maze, each in one pass. `is_open` is 1 on floor and 0 on walls."""


def count_edges(is_open: bytes, stride: int) -> int:
    """Count the pairs of open cells that are next to each other."""
    edges = 0
    for cell in range(stride, len(is_open) - stride):
        edges += is_open[cell] * (is_open[cell + 1] + is_open[cell + stride])
    return edges


def count_dead_ends(is_open: bytes, stride: int) -> int:
    """Count the open cells that have just one open neighbour."""
    dead_ends = 0
    for cell in range(stride, len(is_open) - stride):
        exits = is_open[cell - stride] + is_open[cell + 1] + is_open[cell + stride]
        dead_ends += is_open[cell] & (exits + is_open[cell - 1] == 1)
    return dead_ends
