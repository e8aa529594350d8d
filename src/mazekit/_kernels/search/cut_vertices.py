"""The cut vertices between a start and its goals, by one flood fill in O(cells) time.

They all lie on any one path. Walk that path, and from each of its cells flood the floor that is off
it. A cell of the path can be avoided if an earlier flood has touched a later cell, or another goal.
"""

from mazekit._kernels.buffers import Bytes, Ints, dense, sparse_zeros

from ..cython import nogil

ON_PATH = 2  # the state of a cell until a flood touches it; other floor is 1, and the rest 0


def cut_vertices(
    tiles: bytes, offsets: Ints, start: int, steps: bytes, goals: Ints, found: Ints
) -> int:
    """List them in `found`, in order, and count them. `steps` lead to a goal and pass no other."""
    state, stack = dense(len(tiles)), sparse_zeros(len(tiles))
    with nogil:
        _mark(tiles, offsets, start, steps, goals, state)
        cell, count, touched = start, 0, 0  # cells of the path that are touched but not yet passed
        for index in range(len(steps) - 1):
            touched += _flood(state, offsets[2], len(offsets) == 8, cell, stack) - 1
            cell += offsets[steps[index]]
            if not touched:
                found[count], count = cell, count + 1
    return count


def _mark(tiles: bytes, offsets: Ints, start: int, steps: bytes, goals: Ints, state: Bytes) -> None:
    for cell in range(len(tiles)):
        state[cell] = tiles[cell] != 0
    for index in range(len(goals)):
        state[goals[index]] = ON_PATH
    cell, state[start] = start, 0
    for index in range(len(steps)):
        cell += offsets[steps[index]]
        state[cell] = ON_PATH


def _flood(state: Bytes, stride: int, has_diagonals: bool, first: int, stack: Ints) -> int:
    """Flood from `first`, and count the cells of the path that are touched for the first time."""
    stack[0], depth, total = first, 1, 0
    while depth:
        depth -= 1
        cell = stack[depth]
        for down in range(-1, 2):
            for right in range(-1, 2):
                if (down == 0) != (right == 0) or has_diagonals:
                    # Always write, and keep the entry if it is off the path: nothing branches.
                    stack[depth] = neighbour = cell + down * stride + right
                    found, state[neighbour] = state[neighbour], 0
                    depth, total = depth + (found & 1), total + (found >> 1)
    return total
