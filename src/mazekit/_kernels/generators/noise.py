"""Selection sampling places random tiles, and a cellular automaton smooths them. Both are O(n)."""

from mazekit._kernels.splitmix64 import SplitMix64

from ..cython import nogil


def scatter(tiles: bytearray, old: int, choices: bytes, wanted: int, rng: SplitMix64) -> None:
    """Change `wanted` of the `old` tiles, each to one of `choices`. All subsets are as likely.

    Each is taken with probability wanted / left (Knuth's Algorithm S, TAOCP section 3.4.2).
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


def smooth(before: bytearray, rows: int, cols: int, after: bytearray) -> None:
    """Make each inner cell what most of the 3x3 block round it is: 1 for floor, or 0 for wall."""
    with nogil:
        stride = cols + 2
        for row in range(2, rows):
            for cell in range(row * stride + 2, row * stride + cols):
                floor = 0
                for down in range(-1, 2):
                    middle = cell + down * stride
                    floor += before[middle - 1] + before[middle] + before[middle + 1]
                after[cell] = floor >= 5
