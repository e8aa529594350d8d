"""A route's steps, one direction to a byte: making them with no search, and listing their cells."""

from mazekit._kernels.buffers import Ints

NORTH, EAST, SOUTH, WEST = 0, 1, 2, 3
DOWN = bytes([0, 1, 2, 1, 0, 2, 2, 0])  # for each direction, 1 more than it adds to the row
RIGHT = bytes([1, 2, 1, 0, 2, 2, 0, 0])  # and to the column


def direct_steps(
    tiles: bytes, stride: int, start: int, goal: int, has_diagonals: bool
) -> bytes | None:
    """Head for the goal by steps that are each as good as on open ground. Give None if stuck.

    Without costs, no route is shorter than this one. It cuts no corner.
    """
    down, right = goal // stride - start // stride, goal % stride - start % stride
    rows, cols, cell = abs(down), abs(right), start
    vertical, row_step = (SOUTH, stride) if down > 0 else (NORTH, -stride)
    horizontal, col_step = (EAST, 1) if right > 0 else (WEST, -1)
    is_open = tiles
    steps = result = bytearray(_count_steps(rows, cols, has_diagonals))
    for index in range(len(result)):
        by_row = rows != 0 and is_open[cell + row_step] != 0
        by_col = cols != 0 and is_open[cell + col_step] != 0
        if by_row and by_col and has_diagonals and is_open[cell + row_step + col_step]:
            steps[index] = _diagonal(vertical, horizontal)
        else:
            if has_diagonals:
                by_row, by_col = by_row and rows > cols, by_col and cols > rows
            elif by_row and by_col:  # A* would try the later direction first
                by_row, by_col = vertical > horizontal, horizontal > vertical
            if not by_row and not by_col:
                return None
            steps[index] = vertical if by_row else horizontal
        cell += by_row * row_step + by_col * col_step
        rows, cols = rows - by_row, cols - by_col
    return bytes(result)


def steps_through(waypoints: Ints, count: int, stride: int, has_diagonals: bool) -> bytes:
    """Join `count` cells, from the last to the first, each time diagonally and then straight.

    Without diagonals, two straight steps stand for each diagonal one.
    """
    total = 0
    for leg in range(1, count):
        cell, after = waypoints[leg], waypoints[leg - 1]
        down, right = after // stride - cell // stride, after % stride - cell % stride
        total += _count_steps(abs(down), abs(right), has_diagonals)
    steps = result = bytearray(total)
    index = 0
    for leg in range(count - 1, 0, -1):
        cell, after = waypoints[leg], waypoints[leg - 1]
        down, right = after // stride - cell // stride, after % stride - cell % stride
        index = _write_leg(steps, index, down, right, has_diagonals)
    return bytes(result)


def _write_leg(steps: bytearray, index: int, down: int, right: int, has_diagonals: bool) -> int:
    vertical, horizontal = SOUTH if down > 0 else NORTH, EAST if right > 0 else WEST
    rows, cols = abs(down), abs(right)
    for _ in range(min(rows, cols)):
        if has_diagonals:
            steps[index], index = _diagonal(vertical, horizontal), index + 1
        else:
            steps[index], steps[index + 1], index = vertical, horizontal, index + 2
    for _ in range(abs(rows - cols)):
        steps[index], index = vertical if rows > cols else horizontal, index + 1
    return index


def _count_steps(rows: int, cols: int, has_diagonals: bool) -> int:
    return max(rows, cols) if has_diagonals else rows + cols


def _diagonal(vertical: int, horizontal: int) -> int:
    return 4 + (vertical if horizontal == vertical + 1 else horizontal)


def write_cells(steps: bytes, row: int, col: int, cells: Ints) -> None:
    """Fill `cells`, which has two columns, with a route's start and the cell after each step."""
    directions, down, right = steps, DOWN, RIGHT
    cells[0, 0], cells[0, 1] = row, col
    for index in range(len(steps)):
        row, col = row + down[directions[index]] - 1, col + right[directions[index]] - 1
        cells[index + 1, 0], cells[index + 1, 1] = row, col
