"""A rectangle of symbols, and where it stood in the input."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from mazekit.errors import AmbiguousInputError, MazeError
from mazekit.formats.parsed import Locator, ParsedMaze
from mazekit.formats.symbols import in_either_case
from mazekit.grid import FLOOR, MONSTER, WALL, Cell, Grid, find_all

T = TypeVar("T")

_TILE_OF_ROLE = {"wall": WALL, "floor": FLOOR, "start": FLOOR, "goal": FLOOR, "monster": MONSTER}
_UNKNOWN = 255

SEVERAL_MAZES = "there are two mazes in this file, or more; keep only one"
MARGIN_WARNING = (
    "the spaces beside the rows are read as floor, since no wall runs round the maze; "
    "remove them if they are a margin"
)


class TextGrid(NamedTuple):
    """`text` is the rows, end to end, with one character for each token."""

    text: str
    cols: int
    locate: Locator = lambda _cell: (None, None)
    names: Mapping[str, str] = {}  # the tokens that were longer, by their characters
    warnings: Sequence[str] = ()
    ragged: MazeError | None = None  # if short rows were padded with spaces, as few formats allow
    heading: Sequence[tuple[int, str]] = ()  # the lines above, with their numbers
    is_walled: bool = False  # whether most rows begin and end with a wall

    @property
    def rows(self) -> int:
        return len(self.text) // self.cols

    def name(self, symbol: str) -> str:
        return self.names.get(symbol, symbol)

    def roles(self, legend: Mapping[str, Sequence[str]]) -> dict[str, str]:
        """Give a legend in this grid's characters. A word that is no token is several symbols."""
        codes = {name.lower(): code for code, name in self.names.items()}
        return {
            role: "".join(
                codes.get(word.lower(), "" if codes and word[1:] else word) for word in words
            )
            for role, words in legend.items()
        }

    def respelled(self, legend: Mapping[str, Sequence[str]], own: Mapping[str, str]) -> "TextGrid":
        """Replace the symbols of a legend by a format's `own` for the same roles."""
        roles = self.roles(legend)
        for role in roles.keys() - own.keys():
            raise MazeError(f"the legend has a {role}, but this format has no symbol for one")
        table = {ord(symbol): own[role][0] for role in roles for symbol in roles[role]}
        return self._replace(text=self.text.translate(table))

    def symbols(self) -> set[str]:
        if self.text.isascii():  # a scan for each is much quicker than a set of every cell
            return {symbol for symbol in map(chr, range(128)) if symbol in self.text}
        return set(self.text)

    def ring(self, depth: int = 0) -> str:
        """Give the symbols on the border, or on the ring of cells that is `depth` inside it."""
        text, cols = self.text[depth * self.cols : len(self.text) - depth * self.cols], self.cols
        inner, last = text[cols:-cols], cols - 1 - depth
        top, bottom = text[:cols][depth : last + 1], text[cols:][-cols:][depth : last + 1]
        return top + bottom + inner[depth::cols] + (inner[last::cols] if last > depth else "")

    def has_blank_columns(self, fewest_rows: int = 3) -> bool:
        """Say whether spaces may be separators as well as floor, with no wall to tell by."""
        if self.cols < 3 or self.rows < fewest_rows:
            return False
        rows = (self.text[at : at + self.cols] for at in range(0, len(self.text), self.cols))
        return all(row[1::2].isspace() for row in rows)

    def find(self, symbols: Sequence[str] | set[str]) -> list[Cell]:
        """List the cells that hold any of `symbols`, in row order."""
        if not (present := [symbol for symbol in symbols if symbol in self.text]):
            return []
        marked = self._recode(dict.fromkeys(present, 1))
        return [Cell(*divmod(index, self.cols)) for index in find_all(marked, 1)]

    def _recode(self, values: Mapping[str, int]) -> bytes:
        if self.text.isascii():
            table = bytearray([_UNKNOWN]) * 256
            for symbol in filter(str.isascii, values):
                table[ord(symbol)] = values[symbol]
            return self.text.encode().translate(table)
        codes = {ord(symbol): values.get(symbol, _UNKNOWN) for symbol in self.symbols()}
        return self.text.translate(codes).encode("latin-1")

    def grid(self, tiles: Mapping[str, int], expected: str) -> Grid:
        """Turn each symbol into its tile. `expected` explains a stray one."""
        if self.ragged:
            raise self.ragged
        recoded = self._recode(tiles)
        if (stray := recoded.find(_UNKNOWN)) >= 0:
            symbol, cell = self.text[stray], divmod(stray, self.cols)
            what = f"unknown character {name_of(symbol)}"
            if symbol in self.names or "0" in tiles:
                what = f"unknown value {self.name(symbol)[:20]!r}"
                what = "an empty field" if symbol == " " else what
            line, column = self.locate(cell)
            raise MazeError(f"{what}; {expected}", line=line, column=column, cell=cell)
        return Grid.from_tiles(self.rows, self.cols, recoded)

    def parsed(
        self,
        roles: Mapping[str, str],
        expected: str,
        others: Mapping[str, int] = {},
        either_case: bool = True,
    ) -> ParsedMaze:
        """Read the grid and its ends by the symbols of each role, and the tiles of `others`."""
        cases = in_either_case if either_case else set
        symbols = {role: cases(roles.get(role, "")) for role in _TILE_OF_ROLE}
        tiles = {symbol: _TILE_OF_ROLE[role] for role in symbols for symbol in symbols[role]}
        grid, starts = self.grid({**others, **tiles}, expected), self.find(symbols["start"])
        legend = {
            role: sorted(self.name(symbol) for symbol in symbols[role] if symbol in self.text)
            for role in symbols
            if role != "monster" or role in roles
        }
        return ParsedMaze(
            grid,
            starts[0] if starts else None,
            self.find(symbols["goal"]),
            self.locate,
            start_faults=[self._second_start(roles["start"], *starts[:2])] if starts[1:] else [],
            warnings=self.warnings,
            legend=legend,
        )

    def _second_start(self, mark: str, first: Cell, second: Cell) -> MazeError:
        line, column = self.locate(first)
        where = f"line {line}, column {column}" if line else first
        cause = f"a second start '{self.name(mark[0])}'; the first is at {where}"
        line, column = self.locate(second)
        return AmbiguousInputError(cause, "start", line=line, column=column, cell=second)


def name_of(character: str) -> str:
    import unicodedata

    if " " <= character <= "~":
        return repr(character)
    if "\udc80" <= character <= "\udcff":  # how `decode` keeps a stray byte
        return f"0x{ord(character) - 0xDC00:02X} (a byte that is not UTF-8)"
    name = "tab" if character == "\t" else unicodedata.name(character, "unnamed").lower()
    return f"U+{ord(character):04X} ({name})"


def ragged_error(width: int, expected: int, line: int | None, column: int | None) -> MazeError:
    cause = f"ragged rows: this one is {width} wide, but the maze is {expected} wide"
    return MazeError(cause, line=line, column=column)


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def most_common(values: Iterable[T]) -> T:
    """Return the most common of `values`, and the earliest on a tie."""
    counts = Counter(values)
    return max(counts, key=counts.__getitem__)
