"""Deciding what a grid's symbols mean, or refusing with the legends that compete.

The evidence, in order: the legend that is given or that the file states; a named format that has
every symbol; a blank; a closed border; a floor in one piece; convention; the caller's own ends.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

from mazekit.errors import AmbiguousReadingError, Choice, MazeError
from mazekit.formats.grid_finder import WALL_FAMILIES, NoGridError
from mazekit.formats.legend import REST, Legend, choice, legend_text, roles_of
from mazekit.formats.parsed import ParsedMaze, Request, unmarked_gaps
from mazekit.formats.registry import FORMATS
from mazekit.formats.symbols import Roles, SymbolGrid, apply_format, apply_legend, header_faults
from mazekit.grid import FLOOR, WALL, Cell, Grid

_NAMED = ("goal", "puzzle", "cs50", "treasure", "bricks", "pacman")
# How surely convention makes a symbol wall, or floor if negative. F and H are FrozenLake's.
_LEANING: dict[str, float] = {
    **dict.fromkeys("#█■▓⬛🧱Xx", 3),
    **dict.fromkeys([*"*%@+=Ww1H|", "-1", "true"], 1),
    "-": -0.5,  # which also draws walls
    **dict.fromkeys([*"0Oo_F", "false"], -1),
    **dict.fromkeys(".·⬜□░", -2),
    " ": -4,
}
_BLANK = -2  # a symbol that leans this far is never taken for wall against convention
_CONVENTION = 2  # the difference in leaning that is evidence
# The usual symbols for ends, in order from surely the start to surely the goal.
_STARTS, _GOALS = "SsAaPp@^>IiMmRr", "BbOoCc*!$TtDdZzEeXxFfGg"
_WORDS = {"start": "S", "begin": "S", "end": "E", "goal": "G", "exit": "E", "finish": "F"}
_STATED_WALL = (
    r"(?i)(?<![^\s,;(])['\"]?(\S)['\"]? *(?:[=:-]>?|is|means|represents|for)(?: an?)? *"
    r"(?:wall|blocked|obstacle)|(?:\bwall *[=:]|(?<!\w )walls *[=:]|define wall) *['\"]?(\S)(?!\w)"
)
_STATED_DIGIT = r"(?<![^\s,;(])([0-9]) *= *([a-z]+)"  # digits have the weakest conventions
_FLOOR_WORDS = ("floor", "path", "open", "free", "passage")
_MOST = 0.9  # of the floor is in one piece, in what looks like a maze
_CORRIDORS = 0.45  # corridors fill at least this share of the inside of a closed border
_MOST_SYMBOLS, _MOST_GOALS = 256, 4


class _Shares(NamedTuple):
    largest: float  # of the floor is in its largest piece
    joined: float  # is in the piece that joins the ends, or with no ends in the largest
    wide: float  # starts a square of four open cells, which a narrow corridor never does


def read_symbols(grid: SymbolGrid, request: Request) -> ParsedMaze:
    """Read a grid in the format that the caller names, or else by the evidence."""
    try:
        parsed = _Evidence(grid := grid.with_costs(request.costs), request).read()
    except MazeError as error:
        raise error if isinstance(error, NoGridError) else grid.ragged or error from None
    if grid.ragged and not (FORMATS[parsed.format].has_short_rows or _lost_a_gap(parsed)):
        raise grid.ragged
    faults = [] if "lines" in request.legend else header_faults(grid, parsed)
    return parsed._replace(faults=[*faults, *parsed.faults])


def _lost_a_gap(parsed: ParsedMaze) -> bool:
    """Editors strip the spaces that end a row, so one end may be lost from the right wall."""
    grid, gaps = parsed.grid, unmarked_gaps(parsed)
    lost = [gap for gap in gaps if gap[-1].col == grid.cols - 1]
    is_an_end = len(lost) == 1 and len(gaps) == (not parsed.start) + (not parsed.goals)
    has_spaces = " " in (parsed.legend or {})["floor"]
    return is_an_end and has_spaces and all(grid.tile((row, col - 1)) for row, col in lost[0])


class _Shape:
    """What a grid looks like with one symbol for its wall."""

    def __init__(self, grid: SymbolGrid, wall: str, count: int, ends: list[Cell]) -> None:
        self.grid, self.wall, self.ends, ring = grid, wall, ends, grid.ring()
        self.floor = len(grid.text) - count
        openings, inside = len(ring) - sum(map(ring.count, wall)), len(grid.text) - len(ring)
        gaps = openings - sum(r in (0, grid.rows - 1) or c in (0, grid.cols - 1) for r, c in ends)
        has_corners = all(grid.text[at] in wall for at in (0, grid.cols - 1, -grid.cols, -1))
        is_closed = inside and has_corners and gaps <= max(2 - len(ends), len(ring) // 20)
        # The share of floor within a closed border. A little of it is obstacles on open ground.
        self.density = (self.floor - openings) / inside if is_closed else 0
        self.wall_share = 1 - openings / len(ring)  # of the border
        self.is_large = min(grid.rows, grid.cols) >= (5 if ends else 7)
        self.has_border = self.density >= 0.3 and self.floor > 3

    @cached_property
    def shares(self) -> _Shares:
        from mazekit._kernels.search.components import Components

        tiles = self.grid.recode(dict.fromkeys(self.wall, WALL), FLOOR)
        grid = Grid.from_tiles(self.grid.rows, self.grid.cols, tiles)
        parts = Components(grid.tiles, grid.stride)
        start, *goals = [parts.labels[grid.index_of(end)] for end in self.ends] or [0]
        largest = max(parts.sizes[: parts.count + 1])
        joined = parts.sizes[start] * (start in goals) if goals else largest
        cells = int.from_bytes(grid.tiles)  # shifted by a byte, it is the cells beside them
        pairs = cells & cells >> 8
        wide = (pairs & pairs >> 8 * grid.stride).bit_count()
        return _Shares(largest / self.floor, joined / self.floor, wide / self.floor)

    def is_maze(self, other: "_Shape", lead: float) -> bool:
        """Say whether the shape alone proves this reading, against the `other`."""
        if not self.is_large:
            return False
        if self.density >= _CORRIDORS:  # just inside a mere margin, there would be no wall
            walls = sum(map((inner := self.grid.ring(1)).count, self.wall))
            return walls > min(2, len(inner) // 10) and self.shares.joined >= _MOST
        if len(self.ends) < 2 or other.has_border or min(self.floor, other.floor) < 20:
            return False
        own, others = self.shares, other.shares
        is_path = own.wide < 0.1 and others.wide > 0.3 and self.wall_share > 0.5
        # A real maze with no route has its floor in a few large pieces, and not in scraps.
        is_scattered = lead < _CONVENTION and others.largest < 0.5 and not others.joined
        return own.joined >= 0.95 and (is_path or is_scattered)

    def rivals(self, usual: "_Shape", lead: float) -> bool:
        """Say whether this reading is too like a maze for convention to choose the `usual` one."""
        if self.has_border and (self.density >= _CORRIDORS or self.shares.largest > 0.5):
            return True
        # A path through a mass of wall is one piece, which parts the mass or joins the ends.
        is_one_piece = self.shares.largest > (0.75 if self.ends else 0.5)
        is_scarce = 2 * usual.floor < self.floor  # as obstacles are
        # With no ends to join, a weak convention cannot outweigh a large floor in one piece.
        is_likely = is_scarce or (usual.is_large and self.shares.largest >= _MOST)
        is_likely = is_likely and lead <= _CONVENTION and not self.ends[1:]
        is_parted = usual.shares.joined < 0.75 or is_likely
        is_walled = usual.is_large and usual.wall_share >= 0.75
        is_walled = is_walled and usual.shares.largest > (_MOST if is_scarce else 0.4)
        is_walled = is_walled or usual.density == usual.wall_share == 1  # an empty room
        if is_one_piece and is_parted and not is_walled and len(self.grid.text) > 9:
            return True
        is_path = self.shares.joined >= _MOST and self.floor < usual.floor
        is_joined = is_path or self.shares.joined > usual.shares.joined
        return len(self.ends) > 1 and lead <= _CONVENTION and is_joined


class _Evidence:
    """Gives every symbol of a grid its role. The roles that the caller has given stand."""

    def __init__(self, grid: SymbolGrid, request: Request) -> None:
        self.grid, self.request = grid, request
        self.count = cache(grid.text.count)
        self.legend = legend = roles_of(request.legend)
        notes = "\n".join(line[:200] for _, line in grid.notes[:100])
        self.meanings = dict(re.findall(_STATED_DIGIT, notes.lower())) if "=" in notes else {}
        if notes and not (request.format or legend.keys() & {"wall", "floor"}):
            legend |= self._stated(notes)
        self.given = {role: grid.spell(words) for role, words in legend.items()}
        for role in self.given.keys() - {"floor"}:
            for symbol in grid.costs.keys() & set(self.given[role]):
                raise MazeError(f"{grid.name(symbol)!r} has a cost, so it cannot be the {role}")
        self.rest = next((role for role in legend if REST in legend[role]), None)

    def _stated(self, notes: str) -> Legend:
        """Give the wall or the floor, if the text around the grid names one symbol for it."""
        has_wall = any(word in notes.lower() for word in ("wall", "blocked", "obstacle"))
        walls = {*map("".join, re.findall(_STATED_WALL, notes))} if has_wall else set()
        floors = {digit for digit in self.meanings if self.meanings[digit] in _FLOOR_WORDS}
        for role, symbols in (("wall", walls), ("floor", floors & {*"01"})):
            if len(found := [*filter(self.count, symbols)]) == 1:
                return {role: found}
        return {}

    @cached_property
    def symbols(self) -> set[str]:
        if len(symbols := self.grid.symbols()) > _MOST_SYMBOLS:
            raise NoGridError(f"this is not a maze in any format: it has {len(symbols)} symbols")
        return symbols

    @cached_property
    def free(self) -> set[str]:
        return self.symbols.difference(*self.given.values())

    @cached_property
    def counts(self) -> dict[str, int]:
        """The cells of each symbol that has no role yet, most first."""
        counts = {symbol: self.count(symbol) for symbol in sorted(self.free)}
        for family in WALL_FAMILIES[1:]:  # symbols that draw lines are one wall, if it encloses
            lines = "".join(symbol for symbol in counts if symbol in family)
            if lines[1:] and _Shape(self.grid, lines, sum(map(self.count, lines)), []).has_border:
                counts[lines] = sum(map(counts.pop, lines))
        return dict(sorted(counts.items(), key=lambda item: -item[1]))

    def read(self) -> ParsedMaze:
        """Read the grid in the nearest named format if that has all its symbols, or else infer."""
        if (name := self.request.format) and FORMATS[name].symbols:
            return self._read_named(name)
        names = [] if name or self.rest else sorted(_NAMED, key=self._unlikeness)
        if not (name := next(filter(self._is_plausible, names), None)):
            return self._read_inferred()
        strays, has_wall = self._strays(name), self._has(name, "wall")
        has_end = self._has(name, "start") or self._has(name, "goal")
        count = sum(map(self.count, strays))
        # Beside a format's wall and one of its ends, a lone stray is the other only if it looks so.
        is_usual = any(it.isupper() or it in _STARTS + _GOALS + ". -_" for it in strays)
        is_mistyped = has_wall and has_end and not is_usual
        try:
            if strays and not (is_mistyped and count == len(strays)):
                return self._read_inferred()
        except AmbiguousReadingError:
            if not (has_wall or has_end) or count > max(3, len(self.grid.text) / 50):
                raise
        return self._read_named(name)  # which names the first stray, if there is one

    def _has(self, name: str, role: str) -> set[str]:
        return self.symbols.intersection(self.given.get(role) or FORMATS[name].roles.get(role, ""))

    def _strays(self, name: str) -> set[str]:
        return self.free.difference(*FORMATS[name].roles.values())

    def _unlikeness(self, name: str) -> tuple[int, bool, bool]:
        return len(self._strays(name)), not self._has(name, "start"), name != "treasure"

    def _is_plausible(self, name: str) -> bool:
        """Say whether a format would give likely roles to those of its symbols that are here."""
        grid, roles = self.grid, FORMATS[name].roles
        wall, start, goals = (self._has(name, role) for role in ("wall", "start", "goal"))
        if not all({*self.given[role]} <= {*roles.get(role, "")} for role in self.given):
            # A course may have its own symbols for a treasure maze, whose contents give it away.
            contents = self._has(name, "monster") or self._has(name, "treasure")
            return name == "treasure" and "goal" not in self.given and bool(start and contents)
        if name == "bricks":
            return bool(wall) and 2 * sum(map(grid.ring().count, wall)) > len(grid.ring())
        if name == "treasure" and wall and "." in self.symbols and not start:  # digits may be ends
            return bool(self._has(name, "monster")) or (grid.has_size and {*grid.ring()} == wall)
        if "treasure" in roles:
            return bool(wall and (start or self.symbols <= {*"%. "}))
        if name == "goal" and not (start or goals):  # the next, `puzzle`, needs no start
            return False
        goals |= self.free.intersection(roles.get("goal", ""))  # besides one that is given
        # Several goals share one letter, and are not so many that it may be the wall or the floor.
        count = sum(map(self.count, goals))
        if not wall:
            return count < 2 and not ({" ", "."} <= self.symbols and " " not in grid.ring())
        is_few = count <= max(_MOST_GOALS, len(grid.text) / 20) or {*grid.ring()} == wall
        return len(goals) < 2 and is_few

    def _read_named(self, name: str) -> ParsedMaze:
        given = dict(self.given)
        if self.rest:
            given[self.rest] += "".join(self._strays(name))
        try:
            return apply_format(self.grid, name, given)
        except MazeError as error:
            readings: Iterable[Choice] = self._legends()
            if self._has(name, "wall") and (self.request.format or name in ("treasure", "pacman")):
                legends = {role: {**self.legend, role: [REST]} for role in ("floor", "wall")}
                readings = (choice(f"other symbols are {r}", name, **legends[r]) for r in legends)
            raise error.offering(readings) if error.cell else error from None

    def _read_inferred(self) -> ParsedMaze:
        roles, request = self._infer(), self.request
        if self.symbols <= {*"01"} and not (
            request.format or request.costs or roles_of(request.legend)
        ):
            name = "numbers-swapped" if roles["wall"] == "0" else "numbers"
            notes = ["0 is read as wall, and 1 as floor"] * (name != "numbers")
            return self._read_named(name)._replace(notes=notes)
        found = (parsed := apply_legend(self.grid, roles, "grid")).legend or {}
        for role in self.legend.keys() & {"wall", "start", "goal"} - {self.rest}:
            if not found[role] and (role != "wall" or len(found["floor"]) > 1):
                raise MazeError(f"the grid has no {role} {self.legend[role][0]!r}")
        inferred = {role: found[role] for role in found if role not in self.given and found[role]}
        return parsed._replace(notes=[f"inferred legend: {legend_text(inferred)}"] * bool(inferred))

    def _leaning(self, symbol: str) -> float:
        name = self.grid.name(symbol)
        return 3 if symbol[1:] else _LEANING.get(name.lower() if name[1:] else name, 0)

    def _usual_end(self, symbol: str) -> int:
        """Give a symbol's place among the usual ends: below 0 for a start, and 0 for none."""
        mark = _WORDS.get(self.meanings.get(symbol) or self.grid.name(symbol).lower(), symbol)
        return _STARTS.index(mark) - 99 if mark in _STARTS else _GOALS.find(mark) + 1

    def _rank(self, symbol: str) -> tuple[int, int]:
        """Order two ends: by convention, or else the lower number first, or else in row order."""
        name, place = self.grid.name(symbol), self.grid.text.find(symbol)
        return self._usual_end(symbol), int(name[:99]) if name.isdecimal() else place

    def _propose(self, wanted: int) -> tuple[list[str], list[Roles]]:
        """Give the `wanted` commonest symbols, wall first, and the likely ends, likeliest first."""
        counts, given, usual = self.counts, self.given, self._usual_end
        singles = [symbol for symbol in counts if counts[symbol] == 1 and symbol != " "]
        # In a tiny maze, the wall or the floor may be a single cell.
        marks = {s for s in singles if not self._leaning(s) or (usual(s) and not singles[2:])}
        main = sorted(counts.keys() - marks, key=lambda s: (-counts[s], -abs(self._leaning(s)), s))
        main = sorted(main[:wanted], key=self._leaning, reverse=True)
        rare = sorted({s for s in counts if counts[s] < 9} - {*main, " "}, key=self._rank)
        rare = [*filter(usual, rare)] if sum(map(bool, map(usual, rare))) > 1 else rare
        starts = [s for s in rare if s in singles and (rare[1:] or "goal" in given or usual(s) < 0)]
        start = {"start": starts[0]} if starts and "start" not in given else {}
        goals = [s for s in reversed(rare) if s not in start.values() and "goal" not in given]
        pairs = [start | {"goal": s} for s in sorted(goals, key=lambda s: s not in singles)[:2]]
        return main, pairs if start and goals else [*pairs, start]

    def _infer(self) -> Roles:
        """Take the likeliest proposal, if it leaves no symbol over and no doubt."""
        roles, counts, grid = dict(self.given), self.counts, self.grid
        missing = [role for role in ("wall", "floor") if role not in roles]
        if self.rest and not missing:  # which leaves only the surest of ends
            start = roles.setdefault("start", next((s for s in "SA" if counts.get(s) == 1), ""))
            roles.setdefault("goal", next((s for s in "EGFXB" if start and counts.get(s) == 1), ""))
            roles[self.rest] += "".join(self.free.difference(*roles.values()))
            return roles
        main, (ends, *_) = self._propose(len(missing))
        has_all_roles = len(counts) == len(main) + len(ends) and "\t" not in counts
        if self.rest or not (has_all_roles and self._are_ends(**ends)):
            raise self._refusal("what each symbol is")
        roles |= ends
        if len(missing) < 2:
            return roles | dict(zip(missing, main, strict=False))
        cells = grid.find(roles.get("start", ""))[:1] + grid.find(roles.get("goal", ""))
        wall = self._wall(cells, *main) if main[1:] else self._lone_wall(cells, "".join(main))
        if wall is None:
            raise self._refusal("which symbol is wall")
        return roles | {"wall": wall, "floor": "".join(symbol for symbol in main if symbol != wall)}

    def _are_ends(self, start: str = "", goal: str = "") -> bool:
        """Each end occurs once, but for a few goals in a usual letter beside a usual start."""
        if goal and (count := self.counts[goal]) > 1:
            return count <= _MOST_GOALS and goal in "EeGg" and start in [*_STARTS]
        if start and goal:  # a number beside a letter is more likely a cost or a treasure
            names = {self.grid.name(it) for it in (start, goal)} - {"0"}
            return len({name.lstrip("-").isdigit() for name in names}) < 2
        if not (start or goal) or self.given.keys() & {"start", "goal"}:
            return True
        is_two = goal == "2" and self.symbols == {*"012"} and goal not in self.grid.ring()
        return is_two or bool(self._usual_end(start or goal))

    def _lone_wall(self, ends: list[Cell], symbol: str) -> str | None:
        """With one symbol besides the ends, the grid is open ground, or a wall round them."""
        leaning, grid = self._leaning(symbol), self.grid
        if (grid.costs or self.symbols <= {*"01"}) and (leaning or not symbol):
            return symbol * (leaning > 0)
        if leaning < 0 and ends[1:] and max(map(self._leaning, map(grid.at, ends))) <= 0:
            return ""
        is_ring = leaning > 0 and _Shape(grid, symbol, self.counts[symbol], ends).density == 1
        return symbol if is_ring else None

    def _wall(self, ends: list[Cell], wall: str, floor: str) -> str | None:
        """Choose the wall from two symbols, of which convention favours the first, or give None."""
        grid, is_blank = self.grid, self._leaning(floor) <= _BLANK
        lead = self._leaning(wall) - self._leaning(floor)
        if is_blank and self._leaning(wall) > 0:
            return wall
        usual, inverse = (_Shape(grid, it, self.counts[it], ends) for it in (wall, floor))
        if usual.has_border and lead:
            # In a small grid of 0 and 1, a few obstacles may leave the border clear by chance.
            is_sure = lead > _CONVENTION or usual.density >= _CORRIDORS or len(grid.text) > 100
            if (is_sure and lead >= _CONVENTION) or usual.shares.joined >= _MOST:
                return wall
        for one, other in ((usual, inverse), (inverse, usual))[: 2 - is_blank]:
            if one.is_maze(other, lead):
                return one.wall
        if is_blank:  # beside a space, a dot is wall only if it is most of the border
            is_usual = self._leaning(wall) == 0 or usual.wall_share > 0.5
        else:
            is_known = ends[1:] or lead > _CONVENTION or grid.name(wall).lower() in ("1", "true")
            is_usual = bool(is_known) or usual.shares.joined >= _MOST > inverse.shares.joined
            is_usual = is_usual and not inverse.rivals(usual, lead)
        # Convention holds if a route bears it out. With no route, or if the convention is weak, the
        # floor must be most of the grid and in one piece, and the other reading must have no route.
        has_route, is_strong = usual.shares.joined > 0, lead >= _CONVENTION
        has_start = any(self._usual_end(it) < 0 or it.isdigit() for it in map(grid.at, ends))
        is_weak = lead > 0 and has_route and has_start
        is_whole = usual.floor > inverse.floor and usual.shares.largest >= _MOST
        is_whole = is_whole and not inverse.shares.joined
        if is_usual and ((is_strong and has_route) or ((is_strong or is_weak) and is_whole)):
            return wall
        # Where nothing else decides, the floor is the symbol on which the caller's ends stand.
        given = filter(None, (self.request.start, self.request.goal))
        others = {wall, floor}.difference(map(grid.at, given))
        return others.pop() if len(others) == 1 else None

    def _refusal(self, question: str) -> MazeError:
        grid, counts = self.grid, self.counts
        if not self.given and len(counts) > 4:
            if grid.cols <= 4 and all(grid.name(symbol).isdecimal() for symbol in counts):
                return NoGridError("this is a list of numbers, such as coordinates, and not a grid")
            is_mixed = 2 * sum([*counts.values()][:2]) < len(grid.text)
            if is_mixed and (len(counts) > 8 or grid.rows < 2):
                return NoGridError("this is not a maze in any format: no symbols make up a grid")
        listed = [f"{counts[symbol]} of {grid.name(symbol)[:20]!r}" for symbol in [*counts][:8]]
        cause = f"the grid does not settle {question}: it has {', '.join(listed)}"
        cause += " and more" * (len(counts) > 8)
        odd = [*counts][2:] or [*counts] or [grid.text]
        rarest = min(odd, key=lambda s: (s in "SsEGXAB", counts.get(s, 0)))
        place = grid.place(divmod(grid.text.index(rarest[0]), grid.cols))
        return AmbiguousReadingError(cause, self._legends(), **place)

    def _legends(self) -> Iterator[Choice]:
        """Write out each proposal, with wall and floor both ways round."""
        given = {role: [w for w in words if w != REST] for role, words in self.legend.items()}
        missing = [role for role in ("wall", "floor") if not given.get(role)]
        main, pairs = self._propose(len(missing))
        format = "grid" if self.request.format in _NAMED else None
        for roles, ends, rest in product((missing, missing[::-1]), pairs, ("floor", "wall")):
            symbols = dict(zip(roles, main, strict=False)) | ends
            legend = given | {role: [self.grid.name(symbol)] for role, symbol in symbols.items()}
            has_others = len(self.counts) > len(symbols)
            if has_others or len(main) < len(missing):
                legend[rest] = [*legend.get(rest, []), REST]
            yield choice(f"other symbols are {rest}" * has_others, format, **legend)
