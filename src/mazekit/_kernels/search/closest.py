"""The marked cells that are closest to a goal as the crow flies, in O(cells) time at worst."""

from mazekit._kernels.buffers import Tiles


def closest_cells(marked: Tiles, stride: int, goal: int, least: int) -> tuple[int, list[int]]:
    """Give the least squared distance from `goal` to a marked cell, and the cells at it.

    Cells farther than `least` are passed over. Rows are tried outwards from the goal's.
    """
    height, goal_row, goal_col = len(marked) // stride, goal // stride, goal % stride
    cells: list[int] = []
    for turn in range(2 * height):
        down = _alternate(turn)
        if down * down > least:
            break
        if not 0 <= goal_row + down < height:
            continue
        for other_turn in range(2 * stride):
            right = _alternate(other_turn)
            squared, cell = down * down + right * right, goal + down * stride + right
            if squared > least:
                break
            if 0 <= goal_col + right < stride and marked[cell]:
                if squared < least:
                    least, cells = squared, []
                cells.append(cell)
    return least, cells


def _alternate(turn: int) -> int:
    """Give the term of 0, 1, -1, 2, -2 and so on."""
    return (turn + 1) >> 1 if turn & 1 else -(turn >> 1)
