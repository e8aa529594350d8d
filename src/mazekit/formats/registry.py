"""The table of formats. The module that reads or writes one is imported only when it is needed.

A reader takes the file's lines, or its bytes if the format is binary, and a `Request`. It returns
a `ParsedMaze`. A format that is a grid of symbols needs no reader, only its `symbols`.
A writer takes a `Maze`, and returns bytes or raises `UnfitError`. A fitter takes a `Fitter`, and
changes its maze until the writer accepts it.
"""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, Literal, NamedTuple, TypeAlias

from mazekit.errors import MazeError
from mazekit.grid import MONSTER, TREASURES, WALL

FormatName: TypeAlias = Literal[
    "bricks", "goal", "treasure", "puzzle", "cs50", "pacman", "numbers", "numbers-swapped", "grid",
    "json", "npy", "movingai", "image", "drawing", "micromouse", "mms", "maz", "pyamaze",
]  # fmt: skip
TextTarget: TypeAlias = Literal[
    "bricks", "goal", "treasure", "numbers", "json", "movingai", "micromouse", "mms"
]


class Glyphs(NamedTuple):
    """A format's character for each tile, and for the two ends. `floor` stands in for the rest."""

    tiles: Mapping[int, str]
    floor: str
    start: str
    goal: str


class Format(NamedTuple):
    name: str
    reader: str | None = None  # each function is named as `module.function`, within this package
    writer: str | None = None
    fitter: str = "writer.keep_only_walls"
    binary: bool = False
    symbols: Mapping[str, str] = {}  # of each role
    has_short_rows: bool = False  # which end in floor
    glyphs: Glyphs = Glyphs({WALL: "#"}, " ", "S", "X")  # to draw a route in

    @property
    def roles(self) -> dict[str, str]:
        """Each role's symbols, with their letters in either case."""
        return {role: symbols + symbols.swapcase() for role, symbols in self.symbols.items()}


def function_named(name: str) -> Any:
    module, _, function = name.partition(".")
    try:
        return getattr(import_module(f"mazekit.formats.{module}"), function)
    except ModuleNotFoundError as error:  # `./hw19` has the standard library alone
        if error.name != "PIL":
            raise
        raise MazeError("reading an image needs Pillow; use the installed mazekit") from None


_TREASURE_TILES = {WALL: "#", MONSTER: "m"} | {tile: str(n) for tile, n in TREASURES.items()}
_TABLE = (  # in the order of the lists in `--help`
    Format(
        "bricks",
        writer="writer.write_bricks",
        fitter="writer.fit_bricks",
        symbols={"wall": "bc", "floor": " ", "start": "s"},  # MazeGen writes some walls as `c`
        glyphs=Glyphs({WALL: "b"}, " ", "s", " "),
    ),
    Format(
        "goal",
        writer="writer.write_goal",
        fitter="writer.fit_goal",
        symbols={"wall": "#", "floor": " ", "start": "S", "goal": "X"},
    ),
    Format(
        "treasure",
        writer="writer.write_treasure",
        fitter="writer.fit_treasure",
        symbols={"wall": "#", "floor": ".", "start": "p", "monster": "m", "treasure": "123456789"},
        glyphs=Glyphs(_TREASURE_TILES, ".", "p", "."),
    ),
    Format("puzzle", symbols={"wall": "#", "floor": ". ", "start": "S", "goal": "EGX"}),
    Format(
        "cs50", symbols={"wall": "#", "floor": " ", "start": "A", "goal": "B"}, has_short_rows=True
    ),
    Format(
        "pacman",
        symbols={"wall": "%", "floor": " o", "start": "P", "monster": "G1234", "treasure": "."},
    ),
    Format("numbers", writer="writer.write_numbers", symbols={"wall": "1", "floor": "0"}),
    Format("numbers-swapped", symbols={"wall": "0", "floor": "1"}),
    Format("grid"),
    Format("json", "arrays.read_json", "arrays.write_json"),
    Format("npy", "arrays.read_npy", binary=True),
    Format("movingai", "movingai.read", "movingai.write", symbols={"wall": "@OTW", "floor": ".GS"}),
    Format("image", "image.read", "image.write", "image.fit", binary=True),
    Format("drawing", "image.read", binary=True),
    Format(
        "micromouse",
        "thin_walls.read_drawing",
        "thin_walls.write_drawing",
        "thin_walls.fit_drawing",
    ),
    Format("mms", "thin_walls.read_mms", "thin_walls.write_mms", "thin_walls.fit_mms"),
    Format("maz", "thin_walls.read_maz", binary=True),
    Format("pyamaze", "thin_walls.read_pyamaze"),
)
FORMATS = {format.name: format for format in _TABLE}
TARGETS = {"png" if f.name == "image" else f.name: f for f in _TABLE if f.writer}  # for `--to`
