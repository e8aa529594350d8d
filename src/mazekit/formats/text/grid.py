"""A rectangle of characters, and where it stood in the input."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mazekit.errors import AmbiguousInputError, MazeError
from mazekit.formats.parsed import ParsedMaze
from mazekit.grid import Cell, Grid, byte_table, find_all


class TextGrid(NamedTuple):
    """`text` is the rows, end to end. Row `r` came from line `lines[r]`, after `indent` columns."""

    text: str
    cols: int
    lines: Sequence[int]
    indent: int = 0
    warnings: Sequence[str] = ()

    @property
    def rows(self) -> int:
        return len(self.lines)

    def locate(self, cell: tuple[int, int]) -> tuple[int, int]:
        """Give the line and column of a cell."""
        return self.lines[cell[0]], self.indent + cell[1] + 1

    def error(self, cause: str, cell: tuple[int, int]) -> MazeError:
        line, column = self.locate(cell)
        return MazeError(cause, line=line, column=column, cell=cell)

    def grid(self, tiles: Mapping[str, int], expected: str) -> Grid:
        """Turn each character, in either case, into its tile. `expected` explains a stray one."""
        codes = {
            ord(case): tile for mark, tile in tiles.items() for case in {mark, mark.swapcase()}
        }
        # A character beyond ASCII becomes one `?`, which keeps its index and is in no format.
        recoded = self.text.encode("ascii", errors="replace").translate(byte_table(codes, 255))
        if (stray := recoded.find(255)) >= 0:
            cause = f"unknown character {name_of(self.text[stray])}; {expected}"
            raise self.error(cause, divmod(stray, self.cols))
        return Grid.from_tiles(self.rows, self.cols, recoded)

    def find(self, marks: str) -> list[Cell]:
        """List the cells that hold any of `marks`, in either case, in row order."""
        data = self.text.encode("ascii", errors="replace")
        cases = set((marks + marks.swapcase()).encode())
        indexes = sorted(index for case in cases for index in find_all(data, case))
        return [Cell(*divmod(index, self.cols)) for index in indexes]

    def parsed(
        self, tiles: Mapping[str, int], expected: str, start: str, goals: str = ""
    ) -> ParsedMaze:
        """Read the grid, and find the marks of the start and of the goals."""
        grid, starts = self.grid(tiles, expected), self.find(start)
        first = starts[0] if starts else None
        faults = [self._second_start(start, *starts[:2])] if len(starts) > 1 else []
        parsed = ParsedMaze(grid, first, self.find(goals), self.locate, start_faults=faults)
        return parsed.with_warnings(self.warnings)

    def _second_start(self, mark: str, first: Cell, second: Cell) -> MazeError:
        line, column = self.locate(first)
        cause = f"a second start '{mark}'; the first is at line {line}, column {column}"
        line, column = self.locate(second)
        return AmbiguousInputError(cause, "start", line=line, column=column, cell=second)


def name_of(character: str) -> str:
    if re.fullmatch("[ -~]", character):
        return repr(character)
    if "\udc80" <= character <= "\udcff":  # how `decode` keeps a stray byte
        return f"0x{ord(character) - 0xDC00:02X} (a byte that is not UTF-8)"
    name = "tab" if character == "\t" else unicodedata.name(character, "unnamed").lower()
    return f"U+{ord(character):04X} ({name})"
