"""Each kind of thing that a cell can show, with its name in the legend, colour and characters.

No meaning depends on red against green, and each ramp darkens steadily, so it reads in grey too.
"""

from enum import IntEnum
from functools import cache
from typing import NamedTuple, Self, TypeAlias

from mazekit.grid import byte_table

Ramp: TypeAlias = tuple[str, ...]  # colours to pass through, from the least value up

PAPER, TEXT, FAINT_TEXT = "#ffffff", "#1c2029", "#5d6573"

COOL: Ramp = ("#fbf3b0", "#bfe5a8", "#6cc7bd", "#3b9bcb", "#3a68bd")
HOT: Ramp = ("#ffe9a3", "#fec35c", "#f98e3a", "#e5502a", "#b3152b")
BLUES: Ramp = ("#d6eefa", "#9fd0ee", "#5fa8dc")
EARTH: Ramp = ("#f3eed8", "#dcd2ab", "#c2b384", "#a08f62", "#7d6e49")


class Style(NamedTuple):
    name: str
    colour: str
    glyph: str  # two characters for a terminal. Treasure shows its worth in place of the `n`.


STYLES: dict[int, Style] = {}


class CellKind(IntEnum):
    """Each has a `Style`. They count from 1 in the order of the legend, and 0 is an empty cell.

    The colours make up the palette of every GIF, so a kind with a new colour changes them all.
    """

    def __new__(cls, *style: str) -> Self:
        kind = int.__new__(cls, len(STYLES) + 1)
        kind._value_, STYLES[kind] = int(kind), Style(*style)
        return kind

    START = "start", "#00875f", "S "
    GOAL = "goal", "#8a2f9e", "X "
    ROUTE = "route", "#e8590c", "**"
    EXPLORER = "explorer", "#f5c400", "@ "
    MOVE = "move", "#1f5a94", ". "
    JUMP = "jumped to", "#1f5a94", "o "
    NEW_MONSTER = "new monster", "#111318", "M!"
    MONSTER = "monster", "#7d4fb3", "m "
    SMELL = "smell", "#cdb8e8", "~~"
    TREASURE = "treasure", "#1668b8", "$n"
    SAVED = "treasure saved", "#1668b8", "+n"
    COLLECTED = "collected", "#a9dcf7", "$n"
    STRANDED = "out of reach", "#d5d8de", "-n"
    CHOKEPOINT = "choke point", "#e8590c", "><"
    ARROW = "next step", "#1c2029", "  "
    COSTLY = "costs more", "#1c2029", "  "
    REACHED = "within reach", "#b5dcf2", ". "
    WAITING = "in the bag", "#f5c400", "o "
    SEEN = "seen", "#ffffff", "? "
    UNSEEN_FLOOR = "unseen floor", "#dfe1e6", "  "
    UNSEEN_WALL = "unseen wall", "#b3b8c2", "::"
    FLOOR = "floor", "#f7f7f5", "  "
    NOT_LEGAL = "not legal", "#f7f7f5", "  "
    WALL = "wall", "#2b303b", "##"
    FADED_WALL = "wall", "#a6acb8", "##"
    BLANK = "paper", PAPER, "  "


# These further values of a layer are the shades of a scene's colour ramp, from pale to dark.
FIRST_SHADE, LAST_SHADE = 32, 72
SHADES = range(FIRST_SHADE, LAST_SHADE + 1)

IS_PAINTED = byte_table({0: 0}, default=1)
IS_WALL = byte_table(dict.fromkeys([CellKind.WALL, CellKind.UNSEEN_WALL], 1))
IS_SHADE = byte_table(dict.fromkeys(SHADES, 1))

TREASURE_KINDS = (CellKind.TREASURE, CellKind.SAVED, CellKind.COLLECTED, CellKind.STRANDED)


@cache
def colours(ramp: Ramp) -> dict[int, str]:
    """Give every kind and shade its colour, with the shades running along `ramp`."""
    shades = {
        kind: _ramp_colour(ramp, index / (len(SHADES) - 1)) for index, kind in enumerate(SHADES)
    }
    if ramp == HOT:  # a cell that saves anything at all should stand out from those that do not
        shades[FIRST_SHADE] = "#fdf6e0"
    return {kind: style.colour for kind, style in STYLES.items()} | shades


def rgb_table(ramp: Ramp) -> bytes:
    """List the red, green and blue of all 256 values of a layer."""
    return b"".join(rgb(colours(ramp).get(kind, PAPER)) for kind in range(256))


def rgb(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def text_on(colour: str) -> str:
    """Choose the dark or the light text, whichever reads better on `colour`."""
    red, green, blue = rgb(colour)
    return TEXT if 0.299 * red + 0.587 * green + 0.114 * blue > 125 else PAPER


def mix(colour: str, other: str, share: float) -> str:
    """Move `colour` that `share` of the way to `other`."""
    ends = zip(rgb(colour), rgb(other), strict=True)
    return "#" + bytes(round(low + (high - low) * share) for low, high in ends).hex()


def _ramp_colour(ramp: Ramp, share: float) -> str:
    segment = min(int(share * (len(ramp) - 1)), len(ramp) - 2)
    return mix(ramp[segment], ramp[segment + 1], share * (len(ramp) - 1) - segment)
