"""The table of formats. The module that reads or writes one is imported only when it is needed.

A reader takes the file's lines, or its bytes if the format is binary, and a `Request`. It returns
a `ParsedMaze`. A format that is a grid of symbols needs no reader, only its `symbols`.
A writer takes a `Fitter`, changes its maze until the format can hold it, and returns bytes.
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
    start: str = "S"
    goal: str = "X"


class Format(NamedTuple):
    name: str
    symbols: Mapping[str, str] = {}  # of each role
    writer: str | None = None  # each function is named as `module.function`, within this package
    reader: str | None = None
    binary: bool = False
    has_header: bool = False  # which gives the rows and then the columns
    has_short_rows: bool = False  # which end in floor
    glyphs: Glyphs = Glyphs({WALL: "#"}, " ")  # to draw a route in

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


_TILES = {WALL: "#", MONSTER: "m"} | {tile: str(n) for tile, n in TREASURES.items()}
_DOTS = Glyphs(_TILES, ".", "p", ".")
_MOVINGAI = {"wall": "@OTW", "floor": ".GS"}
_TREASURE = {"wall": "#", "floor": ".", "start": "p", "monster": "m", "treasure": "123456789"}
_BRICKS = {"wall": "bc", "floor": " ", "start": "s"}  # MazeGen writes some walls as `c`
_PACMAN = {"wall": "%", "floor": " o", "start": "P", "monster": "G1234", "treasure": "."}
_TABLE = (  # in the order of the lists in `--help`
    Format("bricks", _BRICKS, "writer.write_bricks", glyphs=Glyphs({WALL: "b"}, " ", "s", " ")),
    Format("goal", {"wall": "#", "floor": " ", "start": "S", "goal": "X"}, "writer.write_goal"),
    Format("treasure", _TREASURE, "writer.write_treasure", has_header=True, glyphs=_DOTS),
    Format("puzzle", {"wall": "#", "floor": ". ", "start": "S", "goal": "EGX"}),
    Format("cs50", {"wall": "#", "floor": " ", "start": "A", "goal": "B"}, has_short_rows=True),
    Format("pacman", _PACMAN),
    Format("numbers", {"wall": "1", "floor": "0"}, "writer.write_numbers"),
    Format("numbers-swapped", {"wall": "0", "floor": "1"}),
    Format("grid"),
    Format("json", reader="arrays.read_json", writer="arrays.write_json"),
    Format("npy", reader="arrays.read_npy", binary=True),
    Format("movingai", _MOVINGAI, "movingai.write", "movingai.read", has_header=True),
    Format("image", reader="image.read", writer="image.write", binary=True),
    Format("drawing", reader="image.read", binary=True),
    Format("micromouse", reader="thin_walls.read_drawing", writer="thin_walls.write_drawing"),
    Format("mms", reader="thin_walls.read_mms", writer="thin_walls.write_mms"),
    Format("maz", reader="thin_walls.read_maz", binary=True),
    Format("pyamaze", reader="thin_walls.read_pyamaze"),
)
FORMATS = {format.name: format for format in _TABLE}
TARGETS = {"png" if f.name == "image" else f.name: f for f in _TABLE if f.writer}  # for `--to`
