"""A maze as rows of its format's characters, which are easy to turn, cut and mark."""

from collections.abc import Iterable
from typing import TypeAlias

from mazekit.grid import Cell

Sketch: TypeAlias = list[str]


def transposed(sketch: Sketch) -> Sketch:
    return ["".join(column) for column in zip(*sketch, strict=True)]


def mirrored(sketch: Sketch) -> Sketch:
    """Exchange left and right."""
    return [row[::-1] for row in sketch]


def turned(sketch: Sketch, quarters: int) -> Sketch:
    """Turn clockwise."""
    for _ in range(quarters):
        sketch = mirrored(transposed(sketch))
    return sketch


def marked(sketch: Sketch, cells: Iterable[tuple[int, int]], mark: str) -> Sketch:
    rows = list(sketch)
    for row, col in cells:
        rows[row] = rows[row][:col] + mark + rows[row][col + 1 :]
    return rows


def cells_with(sketch: Sketch, marks: str) -> list[Cell]:
    """List the cells that hold any of `marks`, in row order."""
    return [
        Cell(row, col)
        for row, text in enumerate(sketch)
        for col, mark in enumerate(text)
        if mark in marks
    ]


def walled(inside: Sketch, wall: str) -> Sketch:
    edge = wall * (len(inside[0]) + 2)
    return [edge, *(wall + row + wall for row in inside), edge]
