"""Changing an exact number of tiles, chosen at random."""

from mazekit._kernels.splitmix64 import SplitMix64

try:
    from cython import nogil
except ImportError:
    from mazekit._kernels.uncompiled import nogil


def scatter(tiles: bytearray, old: int, choices: bytes, wanted: int, rng: SplitMix64) -> None:
    """Change `wanted` of the `old` tiles, each to one of `choices`. Every subset is as likely.

    This is selection sampling: take each tile with the chance that is still needed.
    """
    with nogil:
        left = 0
        for cell in range(len(tiles)):
            left += tiles[cell] == old
        for cell in range(len(tiles)):
            if wanted and tiles[cell] == old:
                if rng.below(left) < wanted:
                    tiles[cell] = choices[rng.below(len(choices))]
                    wanted -= 1
                left -= 1


def find_nth(tiles: bytes, tile: int, skip: int) -> int:
    """Find the `tile` that has `skip` others before it. Return -1 if there are too few."""
    for cell in range(len(tiles)):
        skip -= tiles[cell] == tile
        if skip < 0:
            return cell
    return -1
