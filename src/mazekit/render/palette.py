"""All that a cell can show, with its name in the legend, its colour and its characters.

No meaning rests on red against green, and each ramp darkens steadily, so it reads in grey too.
"""

from enum import IntEnum
from functools import cache
from typing import NamedTuple, TypeAlias

from mazekit.grid import byte_table

Ramp: TypeAlias = tuple[str, ...]  # colours to pass through, from the least value up

PAPER, TEXT, FAINT_TEXT = "#ffffff", "#1c2029", "#5d6573"

COOL: Ramp = ("#fbf3b0", "#bfe5a8", "#6cc7bd", "#3b9bcb", "#3a68bd")
HOT: Ramp = ("#ffe9a3", "#fec35c", "#f98e3a", "#e5502a", "#b3152b")
BLUES: Ramp = ("#d6eefa", "#9fd0ee", "#5fa8dc")


class CellKind(IntEnum):
    """In the order of the legend. 0 is no ink."""

    START = 1
    GOAL = 2
    ROUTE = 3
    EXPLORER = 4
    MOVE = 5
    JUMP = 6
    NEW_MONSTER = 7
    MONSTER = 8
    SMELL = 9
    TREASURE = 10
    SAVED = 11
    COLLECTED = 12
    STRANDED = 13
    REACHED = 14
    SEEN = 15
    UNSEEN_FLOOR = 16
    UNSEEN_WALL = 17
    FLOOR = 18
    NOT_LEGAL = 19
    WALL = 20
    FADED_WALL = 21


# The inks after those are the shades of a scene's ramp.
FIRST_SHADE, LAST_SHADE = 32, 72
SHADES = range(FIRST_SHADE, LAST_SHADE + 1)

IS_INKED = byte_table({0: 0}, default=1)
IS_SHADE = byte_table(dict.fromkeys(SHADES, 1))

GEMS = (CellKind.TREASURE, CellKind.SAVED, CellKind.COLLECTED, CellKind.STRANDED)


class Style(NamedTuple):
    name: str
    colour: str
    glyph: str  # two characters. A gem's second gives way to its worth.


LOOKS: dict[int, Style] = {
    CellKind.START: Style("start", "#00875f", "S "),
    CellKind.GOAL: Style("goal", "#8a2f9e", "X "),
    CellKind.ROUTE: Style("route", "#e8590c", "**"),
    CellKind.EXPLORER: Style("explorer", "#f5c400", "@ "),
    CellKind.MOVE: Style("move", "#1f5a94", ". "),
    CellKind.JUMP: Style("jumped to", "#1f5a94", "o "),
    CellKind.NEW_MONSTER: Style("new monster", "#111318", "M!"),
    CellKind.MONSTER: Style("monster", "#7d4fb3", "m "),
    CellKind.SMELL: Style("smell", "#cdb8e8", "~~"),
    CellKind.TREASURE: Style("treasure", "#1668b8", "$n"),
    CellKind.SAVED: Style("treasure saved", "#1668b8", "+n"),
    CellKind.COLLECTED: Style("collected", "#a9dcf7", "$n"),
    CellKind.STRANDED: Style("out of reach", "#d5d8de", "-n"),
    CellKind.REACHED: Style("within reach", "#b5dcf2", ". "),
    CellKind.SEEN: Style("seen", "#ffffff", "? "),
    CellKind.UNSEEN_FLOOR: Style("unseen floor", "#dfe1e6", "  "),
    CellKind.UNSEEN_WALL: Style("unseen wall", "#b3b8c2", "::"),
    CellKind.FLOOR: Style("floor", "#f7f7f5", "  "),
    CellKind.NOT_LEGAL: Style("not legal", "#f7f7f5", "  "),
    CellKind.WALL: Style("wall", "#2b303b", "##"),
    CellKind.FADED_WALL: Style("wall", "#a6acb8", "##"),
}


@cache
def colours(ramp: Ramp) -> dict[int, str]:
    """Give every ink its colour, with the shades running along `ramp`."""
    shades = {ink: _along(ramp, place / (len(SHADES) - 1)) for place, ink in enumerate(SHADES)}
    if ramp == HOT:  # a cell that saves anything at all should stand out from those that do not
        shades[FIRST_SHADE] = "#fdf6e0"
    return {ink: look.colour for ink, look in LOOKS.items()} | shades


def palette(ramp: Ramp) -> bytes:
    """List the red, green and blue of all 256 inks."""
    return b"".join(rgb(colours(ramp).get(ink, PAPER)) for ink in range(256))


def rgb(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def text_on(colour: str) -> str:
    """Choose the dark or the light text, whichever reads better on `colour`."""
    red, green, blue = rgb(colour)
    return TEXT if 0.299 * red + 0.587 * green + 0.114 * blue > 125 else PAPER


def mixed(colour: str, other: str, share: float) -> str:
    """Move `colour` that `share` of the way to `other`."""
    ends = zip(rgb(colour), rgb(other), strict=True)
    return "#" + bytes(round(low + (high - low) * share) for low, high in ends).hex()


def _along(ramp: Ramp, share: float) -> str:
    leg = min(int(share * (len(ramp) - 1)), len(ramp) - 2)
    return mixed(ramp[leg], ramp[leg + 1], share * (len(ramp) - 1) - leg)
