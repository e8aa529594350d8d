"""Inferring a grid's legend, and refusing where the grid does not settle it.

The symbol that makes up the border is wall, the other common one is floor, and those that occur
once are the ends. Custom breaks ties, but never overrules a closed border without evidence.
"""

from typing import Any

from mazekit._kernels.search.components import Components
from mazekit.errors import AmbiguousInputError, MazeError
from mazekit.formats.text.grid import TextGrid
from mazekit.grid import FLOOR, WALL

Roles = dict[str, str]  # each role's symbols, as the characters of a TextGrid

_MOST_SYMBOLS = 40
_LINE_ART = "+-|"  # symbols that make one wall together
# Customary symbols. Those for ends are in order, from surely the start to surely the goal.
_BLANKS = " .·⬜□░"
_FLOORS = _BLANKS + "0Oo-_"
_WALLS = "#█■▓⬛Xx*%@Ww"
_USUAL_WALLS = ("#", "█", "X", "x", "-1")  # which are hardly ever floor
_STARTS, _GOALS = "SsAaPp@^>IiMmRr", "BbOoCc*!$TtDdZzXxEeFfGg"
_WORDS = {"start": "S", "begin": "S", "end": "E", "goal": "G", "exit": "E", "finish": "F"}


class UnsettledLegendError(AmbiguousInputError):
    """The grid does not show what its symbols mean."""


def unsettled(error: MazeError) -> UnsettledLegendError:
    """Make an error name the option `legend`."""
    where: dict[str, Any] = {"line": error.line, "column": error.column, "cell": error.cell}
    named = UnsettledLegendError(error.cause, "legend", ['"wall=? floor=?"'], **where)
    named.__notes__ = ["Pass legend={'wall': ..., 'floor': ...} when you load the maze."]
    return named


def infer_roles(chars: TextGrid, given: Roles) -> Roles:
    """Give every symbol of the grid a role. Those that are `given` stand."""
    return _Inference(chars, given).complete()


class _Inference:
    def __init__(self, chars: TextGrid, given: Roles) -> None:
        self.chars, self.roles = chars, dict(given)
        symbols = chars.symbols().difference(*given.values())
        if len(symbols) > _MOST_SYMBOLS:
            raise unsettled(MazeError(f"the grid has {len(symbols)} different symbols"))
        if "\t" in symbols:
            line, column = chars.locate(divmod(chars.text.index("\t"), chars.cols))
            raise unsettled(MazeError("a tab among the cells", line=line, column=column))
        if not given and chars.has_blank_columns():
            raise unsettled(
                MazeError("every other column is blank, and may be no part of the maze")
            )
        self.counts = {symbol: chars.text.count(symbol) for symbol in sorted(symbols)}
        self.left = sorted(self.counts, key=self.counts.__getitem__, reverse=True)

    def complete(self) -> Roles:
        singles = [symbol for symbol in self.left if self.counts[symbol] == 1 and symbol != " "]
        common = [symbol for symbol in self.left if symbol not in singles]
        if "floor" not in self.roles and len(common) < 2 - ("wall" in self.roles):
            common += [symbol for symbol in singles if symbol in _BLANKS][:1]  # a tiny maze
        self._assign_ends([symbol for symbol in singles if symbol not in common])
        if "wall" not in self.roles:
            self.roles["wall"] = (
                "".join(common[:1]) if "floor" in self.roles else self._wall(common)
            )
        rest = [symbol for symbol in common if symbol not in self.roles["wall"]]
        if len(rest) > ("floor" not in self.roles):
            raise self._refusal("which symbols are floor")
        self.roles.setdefault("floor", "".join(rest))
        return self.roles

    def _assign_ends(self, singles: list[str]) -> None:
        wanted = [role for role in ("start", "goal") if role not in self.roles]
        # A number beside a letter is more likely a cost or a treasure than an end.
        kinds = {self.chars.name(symbol).lstrip("-").isdigit() for symbol in singles}
        if len(singles) > len(wanted) or len(kinds) > 1:
            raise self._refusal("which symbols are the ends")
        if len(singles) == 1 and len(wanted) == 2:
            mark = self._mark(singles[0])
            is_goal_code = mark == "2" and self.counts.keys() == {*"012"}
            if mark not in _STARTS + _GOALS and not is_goal_code:
                raise self._refusal(f"what {self.chars.name(singles[0])!r} is")
            wanted = ["start" if mark in _STARTS else "goal"]
        self.roles.update(zip(wanted, sorted(singles, key=self._rank), strict=False))

    def _mark(self, symbol: str) -> str:
        return _WORDS.get(self.chars.name(symbol).lower(), symbol)

    def _rank(self, symbol: str) -> tuple[int, int]:
        """Order two ends: by custom, or else the lower number first, or else in row order."""
        mark, name = self._mark(symbol), self.chars.name(symbol)
        custom = (_STARTS + "\n" + _GOALS).find(mark if mark in _STARTS + _GOALS else "\n")
        return custom, int(name[:99]) if name.isdecimal() else self.chars.text.index(symbol)

    def _wall(self, common: list[str]) -> str:
        ring = self.chars.ring()
        art = "".join(symbol for symbol in common if symbol in _LINE_ART and symbol in ring)
        if len(common) > 2 and len(art) > 1 and self._encloses(art):
            # Posts further apart than every other column make a drawing, whose tiles differ.
            if "--+-" not in self.chars.text and "--|-" not in self.chars.text:
                return art
        elif len(common) == 1 and common[0] not in _FLOORS and self._encloses(common[0]):
            if self.counts[common[0]] <= len(ring):  # or else it may be open ground
                return common[0]
        elif len(common) == 1 and common[0] in _FLOORS and "goal" in self.roles:
            return ""
        elif len(common) == 2:
            for wall, floor in (common, common[::-1]):
                if self._is_settled(wall, floor):
                    return wall
        raise self._refusal("which symbol is wall")

    def _encloses(self, walls: str) -> bool:
        """Say whether `walls` make up the border, but for the ends and a few gaps."""
        ring, ends = self.chars.ring(), self.roles.get("start", "") + self.roles.get("goal", "")
        text, cols = self.chars.text, self.chars.cols
        if not set(ends).isdisjoint((text[0], text[cols - 1], text[-cols], text[-1])):
            return False  # no route would lead from the corner of a wall
        gaps = len(ring) - sum(map(ring.count, walls + ends))
        return min(self.chars.rows, self.chars.cols) > 2 and gaps <= max(
            min(2, len(ring) / 5), len(ring) / 10
        )

    def _is_settled(self, wall: str, floor: str) -> bool:
        is_customary = wall in _WALLS + "1" and floor in _FLOORS
        if wall in ",;":
            return False  # the delimiters of a table that is nearly empty
        if self.chars.name(floor) in _USUAL_WALLS and self._is_sparse(floor):
            return False  # a few obstacles on open ground
        if self._encloses(wall) and (wall not in _FLOORS or (floor == " " and wall != ".")):
            # The border of a maze with no wall round it may be floor, which a route gives away.
            return is_customary or floor == " " or self._is_joined(wall)
        if wall in _WALLS and floor in _FLOORS:
            if floor in _BLANKS:
                return True
            return not self._encloses(floor) and (self._reach(wall) or 0) >= (
                self._reach(floor) or 0
            )
        if self._encloses(wall):
            # A border of what is usually floor may be open ground, or a margin round the real wall.
            inside = self.chars.ring(1)
            has_margin = inside.count(floor) > 0.9 * len(inside)
            is_doubtful = wall in _BLANKS or has_margin or self._is_sparse(floor)
            return not is_doubtful and self._is_joined(wall)
        if self._is_usual_wall(wall, floor):
            return True
        # With no border to go by, custom stands if its floor is much the better connected.
        reach = self._reach(wall) if floor in _FLOORS and wall not in _FLOORS else None
        return reach is not None and reach > 1.5 * (self._reach(floor) or 0)

    def _is_joined(self, wall: str) -> bool:
        """Say whether most of the floor is joined to both ends, if there are any."""
        reach = self._reach(wall)
        return reach is None or reach > 1 / 2

    def _is_sparse(self, symbol: str) -> bool:
        return self.counts[symbol] < 0.3 * (len(self.chars.text) - len(self.chars.ring()))

    def _is_usual_wall(self, wall: str, floor: str) -> bool:
        """A symbol such as `#` needs no border, if it leaves most of the floor joined to the ends.

        It must do better at that than the other symbol would, or as well and be most of the border.
        """
        if self.chars.name(wall) not in _USUAL_WALLS or self._encloses(floor):
            return False
        if floor in _WALLS + "1" and floor != "*":  # which often draws a corridor
            return False
        reach, other, ring = self._reach(wall) or 0, self._reach(floor) or 0, self.chars.ring()
        has_border = ring.count(wall) > 3 * ring.count(floor)
        return reach > 3 / 4 and (reach >= other if has_border else reach > other)

    def _reach(self, wall: str) -> float | None:
        """Give the share of the floor that is joined to both ends, or None if there are none."""
        starts, goals = (self.chars.find(self.roles.get(role, "")) for role in ("start", "goal"))
        if not starts or not goals:
            return None
        tiles = {**dict.fromkeys(self.chars.symbols(), FLOOR), wall: WALL}
        grid = self.chars._replace(ragged=None).grid(tiles, "")
        parts = Components(grid.tiles, grid.stride)
        first, second = (parts.labels[grid.index_of(ends[0])] for ends in (starts, goals))
        return parts.sizes[first] / grid.tiles.count(FLOOR) if first == second else 0

    def _refusal(self, question: str) -> UnsettledLegendError:
        counts = (f"{self.counts[s]} of {self.chars.name(s)[:20]!r}" for s in self.left[:8])
        more = " and more" if self.left[8:] else ""
        cause = f"the grid does not settle {question}: it has {', '.join(counts)}{more}"
        rarest = min(self.left, key=lambda s: (s in _STARTS + _GOALS, self.counts[s]), default="")
        line, column = self.chars.locate(divmod(self.chars.text.index(rarest), self.chars.cols))
        return unsettled(MazeError(cause, line=line, column=column))
