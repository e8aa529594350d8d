"""A maze under construction."""

from collections.abc import Iterable

from mazekit._kernels.buffers import ints
from mazekit._kernels.generators.noise import find_nth, scatter
from mazekit._kernels.splitmix64 import SplitMix64
from mazekit.grid import Grid
from mazekit.maze import Maze


class GridBuilder:
    """Tiles that can still change, all wall at first, and the random numbers that decide them."""

    def __init__(self, rows: int, cols: int, seed: int) -> None:
        self.rows, self.cols = rows, cols
        self.layout = Grid(rows, cols, b"")  # converts between cells and indices
        self.offsets = ints(self.layout.offsets)
        self.tiles = bytearray((rows + 2) * self.layout.stride)
        self.rng = SplitMix64(seed)

    def fill(self, rows: range, cols: range, tile: int) -> None:
        """Put `tile` wherever one of `rows` meets one of `cols`."""
        run = bytes([tile]) * len(cols)
        for row in rows if cols else ():
            first = self.layout.index_of((row, cols.start))
            self.tiles[first : first + len(cols) * cols.step : cols.step] = run

    def scatter(self, old: int, choices: Iterable[int], count: int) -> None:
        """Change `count` random `old` tiles, or all if there are fewer, to any of `choices`."""
        scatter(self.tiles, old, bytes(choices), count, self.rng)

    def replace(self, old: int, new: int) -> None:
        self.tiles = self.tiles.translate(bytes.maketrans(bytes([old]), bytes([new])))

    def pick(self, tiles: bytes | bytearray, tile: int) -> int:
        """Choose a random index that holds `tile`, of which there must be one."""
        return find_nth(bytes(tiles), tile, self.rng.below(tiles.count(tile)))

    def finish(self, start: int, *goals: int) -> Maze:
        """Make the maze, given the indices of its start and goals."""
        grid = Grid(self.rows, self.cols, bytes(self.tiles))
        return Maze(grid, grid.cell_at(start), [grid.cell_at(goal) for goal in goals])
