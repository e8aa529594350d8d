"""Small drawings, in plain text, of the part of a maze that matters."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from mazekit.grid import Cell
from mazekit.judge.problems import rows_of
from mazekit.judge.sketch import Sketch, marked
from mazekit.maze import Maze

_GAP = "    "
_PAGE_WIDTH = 100


class Window(NamedTuple):
    rows: range
    cols: range


def window_at(maze: Maze, cell: tuple[int, int], rows: int = 11, cols: int = 15) -> Window:
    """Choose up to `rows` by `cols` cells of the maze, as nearly centred on `cell` as they fit."""
    return Window(_span(cell[0], rows, maze.rows), _span(cell[1], cols, maze.cols))


def _span(centre: int, length: int, limit: int) -> range:
    first = max(0, min(centre - length // 2, limit - length))
    return range(first, min(first + length, limit))


def maze_panel(title: str, sketch: Sketch, window: Window) -> list[str]:
    """Draw the tiles under their column numbers, each of which is written downwards."""
    margin, digits = len(str(window.rows[-1])), len(str(window.cols[-1]))
    numbers = [f"{col:{digits}}" for col in window.cols]
    ruler = [" " * (margin + 1) + "".join(n[place] for n in numbers) for place in range(digits)]
    cut = slice(window.cols.start, window.cols.stop)
    return [title, *ruler, *(f"{row:{margin}} {sketch[row][cut]}" for row in window.rows)]


def table_panel(title: str, entry: Callable[[Cell], str], window: Window) -> list[str]:
    """Draw a table under its column numbers. An entry ends in a flag or a space."""
    table = [[f"{col} " for col in window.cols]]
    table += [[entry(Cell(row, col)) for col in window.cols] for row in window.rows]
    width = max(len(text) for line in table for text in line) + 1
    labels = ["", *map(str, window.rows)]
    lines = ("".join(text.rjust(width) for text in line) for line in table)
    return [title, *(n.rjust(len(labels[-1])) + x for n, x in zip(labels, lines, strict=True))]


def with_route(problem: str, maze: Maze, cells: Iterable[Cell]) -> Sketch:
    """Mark the plain floor among `cells` with `*`."""
    sketch = rows_of(problem, maze)
    floor = (cell for cell in cells if maze.is_open(cell) and sketch[cell.row][cell.col] == " ")
    return marked(sketch, floor, "*")


def with_mark(maze: Maze, sketch: Sketch, cell: Cell, mark: str) -> Sketch:
    """Mark a cell, unless it is outside the maze."""
    is_inside = 0 <= cell.row < maze.rows and 0 <= cell.col < maze.cols
    return marked(sketch, [cell], mark) if is_inside else sketch


def beside(*panels: Sequence[str]) -> str:
    """Lay panels out from left to right, and go on below when the page is full."""
    shelves: list[list[list[str]]] = [[]]
    for panel in panels:
        width = max(map(len, panel))
        if shelves[-1] and sum(len(p[0] + _GAP) for p in shelves[-1]) + width > _PAGE_WIDTH:
            shelves.append([])
        shelves[-1].append([line.ljust(width) for line in panel])
    return "\n\n".join(map(_join, shelves))


def _join(panels: list[list[str]]) -> str:
    blanks = [" " * len(panel[0]) for panel in panels]
    lines = (zip(parts, blanks, strict=True) for parts in zip_longest(*panels))
    return "\n".join(_GAP.join(part or blank for part, blank in line).rstrip() for line in lines)
