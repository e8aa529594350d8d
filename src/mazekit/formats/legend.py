"""A legend: what each symbol of a grid means, and where the grid is in its file."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import TypeAlias

from mazekit.errors import Choice, MazeError, brief, require_choice

ROLES = ("wall", "floor", "start", "goal", "monster")
LAYOUT_KEYS = ("lines", "margin", "width", "separator")
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
REST = "rest"  # stands for every symbol that has no other role

Legend: TypeAlias = dict[str, list[str]]  # the symbols of each role, and the layout keys' values
LegendLike: TypeAlias = str | Mapping[str, str | int | Iterable[str | int]]

_SYMBOL_NAMES = {" ": "space", ",": "comma", "\t": "tab"}


def as_legend(given: LegendLike | None) -> Legend:
    """Check a caller's legend: a dictionary, or `wall=X floor=.,space` as `--legend` takes it."""
    if not isinstance(given, str | Mapping | None):
        raise MazeError(f"a legend is a dictionary like {{'wall': 'X'}}, not {brief(given)}")
    legend: Legend = {}
    roles: dict[str, str] = {}
    for key, value in _entries(given) if isinstance(given, str) else (given or {}).items():
        require_choice("role", key, (*ROLES, *LAYOUT_KEYS))
        is_single = isinstance(value, str) or not isinstance(value, Iterable)
        for word in map(str, [value] if is_single else value):  # type: ignore[arg-type]
            if key in ROLES and roles.setdefault(word, key) != key:
                raise MazeError(f"the legend makes {word!r} both {roles[word]} and {key}")
            _check_word(key, word)
            legend.setdefault(key, []).append(word)
    return legend


def _check_word(key: str, word: str) -> None:
    if not word:
        raise MazeError(f"the legend gives {key} no symbol")
    if word == REST and key not in ("wall", "floor"):
        raise MazeError(f"{REST!r} can be wall or floor, but not {key}")
    if key in ("margin", "width") and not (word.isdecimal() and len(word) < 9):
        raise MazeError(f"a {key} is a number of columns, like {key}=4")
    if key == "separator":
        require_choice("separator", word, [*SEPARATORS, "none", "alternate"])


def _entries(text: str) -> Iterable[tuple[str, list[str]]]:
    for entry in _split(text):
        key, _, value = entry.partition("=")
        if not value:
            raise MazeError(f"{entry!r} is not like wall=X; write 'space' for a space")
        words = [*filter(None, value.split(","))] or [","]
        yield key, [*map(_symbol, words)] if key in ROLES else words


def legend_text(legend: Legend) -> str:
    """Write a legend as `as_legend` reads it."""
    keys = filter(legend.get, (*ROLES, *LAYOUT_KEYS))
    return " ".join(f"{key}={','.join(map(_word, legend[key]))}" for key in keys)


def choice(label: str, format: str | None = None, /, **legend: list[str]) -> Choice:
    """Propose a reading, as the options that select it."""
    options = {"format": format, "legend": legend_text(legend)}
    return Choice(label, {name: value for name, value in options.items() if value})


def roles_of(legend: Legend) -> Legend:
    return {role: symbols for role, symbols in legend.items() if role in ROLES}


def parse_costs(text: str) -> dict[str, float]:
    """Read `~=3 ^=5`, as the option `--costs` takes it."""
    costs = {}
    for entry in _split(text):
        word, _, number = entry.rpartition("=")
        if not word or not re.fullmatch(r"[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?", number):
            raise MazeError(f"{entry!r} is not a symbol and its cost, like ~=3")
        costs[_symbol(word)] = float(number)
    return costs


def picked_lines(legend: Legend, count: int) -> list[int]:
    """Give the indexes, from 0, of `lines=3-9,12`. `3-9/2` is every second line from 3 to 9."""
    indexes: set[int] = set()
    for text in ",".join(legend["lines"]).split(","):
        found = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9})(?:/([1-9]))?)?", text)
        if not found or not 0 < int(found[1]) <= int(found[2] or found[1]) <= count:
            raise MazeError(f"the lines must be like 3-9, and from 1 to {count}, not {text!r}")
        indexes.update(range(int(found[1]) - 1, int(found[2] or found[1]), int(found[3] or 1)))
    return sorted(indexes)


def only_picked(lines: list[str], legend: Legend) -> list[str]:
    """Blank out the lines that the legend leaves out, so that line numbers stay true."""
    picked = {*picked_lines(legend, len(lines))} if "lines" in legend else None
    return [line * (at in picked) for at, line in enumerate(lines)] if picked else lines


def line_ranges(indexes: Sequence[int]) -> list[str]:
    """Write ascending indexes as `picked_lines` reads them."""
    if indexes[2:] and [*indexes] == [*range(indexes[0], indexes[-1] + 1, 2)]:
        return [f"{indexes[0] + 1}-{indexes[-1] + 1}/2"]
    runs = runs_in([index + 1 for index in indexes])
    return [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]


def runs_in(indexes: Sequence[int]) -> list[list[int]]:
    """Split ascending indexes into runs of consecutive ones."""
    groups = groupby(enumerate(indexes), lambda pair: pair[1] - pair[0])
    return [[index for _, index in group] for _, group in groups]


def _split(text: str) -> list[str]:
    return text.replace("' '", "space").replace('" "', "space").split()


def _symbol(word: str) -> str:
    if word.startswith("U+") and re.fullmatch(r"U\+(10|[0-9A-F])?[0-9A-F]{4}", word):
        return chr(int(word[2:], 16))
    return next((symbol for symbol, name in _SYMBOL_NAMES.items() if name == word), word)


def _word(symbol: str) -> str:
    is_typable = symbol.isprintable() or len(symbol) > 1
    return _SYMBOL_NAMES.get(symbol, symbol if is_typable else f"U+{ord(symbol):04X}")
