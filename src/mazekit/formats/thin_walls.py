"""Mazes with thin walls between rooms: drawings, and the lists of mms, pyamaze and `.maz` files.

Room (r, c) becomes the cell (2r + 1, 2c + 1).
"""

import re
from collections.abc import Sequence
from itertools import pairwise, product
from math import gcd

from mazekit.errors import AmbiguousReadingError, MazeError
from mazekit.formats.evidence import read_symbols
from mazekit.formats.grid_finder import BOX_DRAWING, SEVERAL_MAZES, has_words, labelled
from mazekit.formats.legend import REST, choice, only_picked, roles_of
from mazekit.formats.parsed import ParsedMaze, Request
from mazekit.formats.symbols import SymbolGrid, most_common, ragged_cause
from mazekit.formats.writer import Fitter
from mazekit.grid import FLOOR, STEPS, WALL, Cell, Grid, require_size

_SIDES = {"N": 1, "E": 2, "S": 4, "W": 8}  # the bits of a room's walls
_FIELD = re.compile(r"[^\s,;|\"'()]+")
_WHOLE = re.compile(r"([0-9]{1,18})(?:\.0*)?(?:[eE][-+]?0+)?")
_POSTS = re.compile(r"(\s*)[oO+](-+| +| *\w *(?=\+))[oO+]")
_MARKS = re.compile("[^ oO+-]"), re.compile("[^ |+-]")  # on a line of posts, and of rooms
_HORIZONTAL = "─━═"


def contest_start(grid: Grid) -> Cell:
    """Give the bottom left room, where a micromouse sets out."""
    return Cell(grid.rows - 2, 1)


def contest_goals(grid: Grid) -> list[Cell]:
    """List the one, two or four rooms in the centre."""
    middles = ({(size // 2 - 1) // 2, size // 4} for size in (grid.rows, grid.cols))
    return [Cell(2 * row + 1, 2 * col + 1) for row, col in product(*middles)]


def _from_rooms(walls: bytes, cols: int, request: Request) -> ParsedMaze:
    """Build a contest's maze from each room's bits, in row order."""
    rows, width = len(walls) // cols, 2 * cols + 1
    require_size(2 * rows + 1, width)
    # Two rooms list each inner wall. To compare them, north and west sides go on one layer of
    # tiles, and south and east sides on another.
    rooms = (bytes(width) + bytes([WALL, FLOOR]) * cols + bytes(1)) * rows + bytes(width)
    upper, lower = bytearray(rooms), bytearray(rooms)
    for side, step in zip(_SIDES.values(), (-width, 1, width, -1), strict=True):
        doors = walls.translate(bytes(WALL if bits & side else FLOOR for bits in range(256)))
        for row in range(rows):
            at, layer = (2 * row + 1) * width + 1 + step, lower if step > 0 else upper
            layer[at : at + 2 * cols : 2] = doors[row * cols : (row + 1) * cols]
    # A side on the border is listed by one room only, so copy it to the other layer.
    lower[:width], lower[::width] = upper[:width], upper[::width]
    upper[-width:], upper[width - 1 :: width] = lower[-width:], lower[width - 1 :: width]
    one, other = int.from_bytes(upper), int.from_bytes(lower)  # to combine them at C speed
    if request.legend not in ({}, {"wall": [REST]}, {"floor": [REST]}):
        raise MazeError("a list of rooms takes no legend but wall=rest or floor=rest")
    if one != other and not request.legend:
        first = Cell(*divmod((one ^ other).to_bytes(len(upper)).index(1), width))
        cause = f"the wall at {first} is listed by only one of its two rooms"
        readings = [
            choice(f"such places are {role}", **{role: [REST]}) for role in ("wall", "floor")
        ]
        raise AmbiguousReadingError(cause, readings)
    tiles = (one | other if "floor" in request.legend else one & other).to_bytes(len(upper))
    grid = Grid.from_tiles(2 * rows + 1, width, tiles)
    return ParsedMaze(grid, contest_start(grid), contest_goals(grid))


def _listed_rooms(
    lines: list[str], top: int, names: Sequence[str], least: int
) -> tuple[dict[tuple[int, ...], int], range, range]:
    """Read the lines from `top`, whose fields are `names`: sides, and two coordinates from `least`.

    Give the bits of each room's sides that are marked 1, and the range of each coordinate.
    """
    rooms: dict[tuple[int, ...], int] = {}
    for number, line in enumerate(lines[top:], top + 1):
        if not (fields := [*_FIELD.finditer(line)]):
            continue
        if len(fields) != len(names):
            cause = f"a cell needs six numbers, {' '.join(names)}, but this line has {len(fields)}"
            raise MazeError(cause, line=number, column=fields[:7][-1].start() + 1)
        values = {}
        for name, field in zip(names, fields, strict=True):
            values[name] = value = int(whole[1]) if (whole := _WHOLE.fullmatch(field[0])) else -1
            if not (value in (0, 1) if name in _SIDES else value >= least):
                wanted = "0 or 1" if name in _SIDES else f"a whole number from {least}"
                cause = f"{name} must be {wanted}, not {field[0][:20]!r}"
                raise MazeError(cause, line=number, column=field.start() + 1)
        if (room := tuple(values[name] for name in names if name not in _SIDES)) in rooms:
            raise MazeError(f"the cell {room} is listed again", line=number, column=1)
        rooms[room] = sum(bit * values[side] for side, bit in _SIDES.items())
    if not rooms:
        raise MazeError("no cells are listed")
    firsts, seconds = (range(least, max(axis) + 1) for axis in zip(*rooms, strict=True))
    require_size(2 * len(firsts) + 1, 2 * len(seconds) + 1)
    if missing := next((room for room in product(firsts, seconds) if room not in rooms), None):
        raise MazeError(f"no line lists the cell {missing}")
    return rooms, firsts, seconds


def read_mms(lines: list[str], request: Request) -> ParsedMaze:
    """Read `X Y N E S W` for each room. 1 is a wall, and Y grows northward."""
    has_numbers = re.compile(r"[\s\"]*[0-9]+[\s,;|\"]+[0-9]").match
    top = next((index for index, line in enumerate(lines) if has_numbers(line)), 0)
    rooms, xs, ys = _listed_rooms(lines, top, "XYNESW", least=0)
    return _from_rooms(bytes(rooms[x, y] for y in reversed(ys) for x in xs), len(xs), request)


def read_maz(data: bytes, request: Request) -> ParsedMaze:
    """Read a byte of wall bits for each room, column by column from the south."""
    if not (side := {256: 16, 1024: 32}.get(len(data))):  # a classic contest, or a half-size one
        raise MazeError(f"a binary .maz file has 256 or 1024 bytes, but this one has {len(data)}")
    return _from_rooms(b"".join(data[y::side] for y in reversed(range(side))), side, request)


def read_pyamaze(lines: list[str], request: Request) -> ParsedMaze:
    """Read `cell,E,W,N,S` for each room. Cells count from 1, and 1 means open."""
    for number, line in enumerate(lines, 1):
        if sorted(names := _FIELD.findall(line.upper())) == sorted(["CELL", *_SIDES]):
            names[(cell := names.index("CELL")) : cell + 1] = "row", "column"
            rooms, rows, cols = _listed_rooms(lines, number, names, least=1)
            walls = bytes(rooms[room] ^ 0b1111 for room in product(rows, cols))
            start = Cell(2 * len(rows) - 1, 2 * len(cols) - 1)
            return _from_rooms(walls, len(cols), request)._replace(start=start, goals=[Cell(1, 1)])
    raise MazeError("a pyamaze file needs the header 'cell,E,W,N,S', and no other columns")


def box_pitch(lines: list[str]) -> int:
    """Give the columns from post to post in a drawing of box characters, or 0 if it is none."""
    rows = [line for line in lines if not set(line).isdisjoint(BOX_DRAWING)]
    uprights = re.compile(f"(?![{_HORIZONTAL}])[{BOX_DRAWING}]")
    columns = {found.start() for row in rows for found in uprights.finditer(row)}
    has_rooms = len(rows) % 2 and all(set(row).isdisjoint(_HORIZONTAL) for row in rows[1::2])
    return gcd(*(b - a for a, b in pairwise(columns))) if has_rooms else 0


def _with_posts(lines: list[str], pitch: int) -> list[str]:
    """Redraw box characters with `+`, `-` and `|`, and a post at every corner of a room."""
    drawn = [at for at, line in enumerate(lines) if not set(line).isdisjoint(BOX_DRAWING)]
    plain = {ord(mark): "-" if mark in _HORIZONTAL else "|" for mark in BOX_DRAWING}
    lines = [line.translate(plain) for line in lines]
    left = min(lines[at].index("|") for at in drawn if "|" in lines[at])
    right = max(lines[at].rfind("|") for at in drawn) + 1
    for at in drawn[::2]:
        marks = [*lines[at].ljust(right)]
        marks[left:right:pitch] = "+" * len(range(left, right, pitch))
        lines[at] = "".join(marks)
    return lines


def _drawing_grid(lines: list[str], may_be_several: bool) -> SymbolGrid:
    """Read lines of posts and lines of rooms in turn, as `|` for wall, a space, or a mark."""
    posts = {at: found for at, line in enumerate(lines) if (found := _POSTS.match(line))}
    if len(posts) < 2:
        raise MazeError("a drawing needs at least two lines of posts, like +---+---+")
    indent, inner = most_common((len(found[1]), len(found[2])) for found in posts.values())
    # A mark, such as S, may stand in any room or gap.
    gap, side, pitch = rf"[^\t|+-]{{{inner}}}", r"[^\t+-]", inner + 1
    of_posts = re.compile(f"(?:[oO+](?:(?:-{{{inner}}}|{gap})[oO+])*)?")
    of_rooms = re.compile(f"(?:{side}(?:{gap}{side})*)?")
    width = most_common(_matched(of_posts, lines[at][indent:]) for at in [*posts][:5])
    rows = _drawn_lines(lines, [*posts], may_be_several)
    require_size(len(rows), cols := 2 * (width // pitch) + 1)
    texts = []
    for row, at in enumerate(rows):
        line, rest, has_rooms = lines[at][indent:][:width], lines[at][indent + width :], row % 2
        is_long = lines[at][:indent].strip() or (rest.strip() and not has_words(rest))
        if is_long or cols < 3 or (len(line) < width and not has_rooms):
            cause = ragged_cause(len(lines[at].strip()), width)
            raise MazeError(cause, line=at + 1, column=indent + len(line) + 1)
        line = line.ljust(width)
        line = line[:-1] + labelled(line[-1], rest) if rest else line
        if (good := _matched(of_rooms if has_rooms else of_posts, line)) < width:
            cause = f"{line[good : good + pitch]!r} does not fit between the drawing's posts"
            raise MazeError(cause, line=at + 1, column=indent + good + 1)
        cells = ["|"] * cols
        cells[1::2] = line[1::pitch].replace("-", "|")
        cells[::2] = line[::pitch] if has_rooms else cells[::2]
        for mark in _MARKS[has_rooms].finditer(line):
            room, offset = divmod(mark.start(), pitch)
            if offset and cells[2 * room + 1] not in (" ", mark[0]):
                raise MazeError("two marks in one room", line=at + 1, column=indent + mark.end())
            cells[2 * room + bool(offset)] = mark[0]
        texts.append("".join(cells))
    text, first = "".join(texts), indent + 1
    return SymbolGrid(text, cols, lambda at: (rows[at[0]] + 1, first + at[1] * pitch // 2))


def _matched(pattern: re.Pattern[str], text: str) -> int:
    return found.end() if (found := pattern.match(text)) else 0


def _drawn_lines(lines: list[str], posts: list[int], may_be_several: bool) -> list[int]:
    """Pick the line of rooms between each two lines of posts."""
    for at in (*range(posts[0]), *range(posts[-1] + 1, len(lines))):
        if "|" in lines[at] and not lines[at].strip("\t| SGEFXsgefx"):
            raise MazeError("these rooms lack a line of posts above or below them", line=at + 1)
    rows = posts[:1]
    for above, below in pairwise(posts):
        between = range(above + 1, below)
        # Rooms with no wall beside any of them make a blank line.
        if len(rooms := [at for at in between if lines[at].strip()] or between[:1]) != 1:
            cause = "lines of posts and lines of rooms must take turns"
            raise MazeError(cause, line=(rooms[1] if rooms else below) + 1)
        is_shut = " " not in lines[above].strip() + lines[below].strip()
        is_break = is_shut and (not lines[rooms[0]].strip() or has_words(lines[rooms[0]]))
        if may_be_several and is_break and posts[0] < above < below < posts[-1]:
            spans = (posts[0], above), (below, posts[-1]), (posts[0], posts[-1])
            readings = [choice("", lines=[f"{a + 1}-{b + 1}"]) for a, b in spans]
            raise AmbiguousReadingError(SEVERAL_MAZES, readings, line=below + 1)
        rows += [rooms[0], below]
    return rows


def read_drawing(lines: list[str], request: Request) -> ParsedMaze:
    """Read posts and thin walls, `+---+` or `o---o`, or the same in box-drawing characters."""
    lines, legend = only_picked(lines, request.legend), roles_of(request.legend)
    if not all(map(str.isascii, lines)) and (pitch := box_pitch(lines)) > 1:
        lines = _with_posts(lines, pitch)
    try:
        grid = _drawing_grid(lines, "lines" not in request.legend)
    except MazeError as error:
        readings = getattr(error, "readings", [choice("each character is a cell", "grid")])
        raise error.offering(readings) from None
    marks = grid.symbols().difference("| ", *legend.values())
    usual = {"start": sorted(marks & {*"Ss"}), "goal": sorted(marks & {*"Gg"})}
    legend = {role: symbols for role, symbols in usual.items() if symbols} | legend
    legend |= {"wall": ["|", *legend.get("wall", [])], "floor": [" ", *legend.get("floor", [])]}
    parsed = read_symbols(grid, request._replace(format="grid", legend=legend))
    return parsed._replace(
        start=parsed.start or contest_start(parsed.grid),
        goals=parsed.goals or contest_goals(parsed.grid),
        has_default_ends=not (parsed.start or parsed.goals),
        legend=None,
        notes=parsed.notes if marks - {*"SGEFXsgefx"} else (),
    )


def _fit_rooms(fitter: Fitter, start: Cell | None, goals: Sequence[Cell]) -> list[bytes]:
    """Give the rows of a maze of rooms. A contest's ends stand in for those that are not given."""
    fitter.drop_contents()
    grid, maze = fitter.grid, fitter.maze
    if grid.rows % 2 == 0 or grid.cols % 2 == 0 or min(grid.rows, grid.cols) < 3:
        size = f"{grid.rows}x{grid.cols}"
        raise MazeError(f"rooms with thin walls need odd sides from 3, and it is {size}")
    rows = [bytes(row) for row in grid.without_ring(grid.tiles)]
    for number, row in enumerate(rows):
        if (wrong := row[(odd := number % 2) :: 2].find(1 - odd)) >= 0:
            what = "a room, but is wall" if odd else "a post between rooms, but is floor"
            raise MazeError(f"with thin walls, the cell {number},{2 * wrong + odd} must be {what}")
    if (start := start or contest_start(grid)) != maze.start:
        fitter.change(f"the start is now the bottom left room, {start}", start, maze.goals)
    if {*(goals := goals or contest_goals(grid))} != {*maze.goals}:
        fitter.change(f"the goal is now {' or '.join(map(str, sorted(goals)))}", start, goals)
    return rows


def write_drawing(fitter: Fitter) -> bytes:
    """Draw four columns a room, as the mms simulator needs."""
    start = fitter.maze.start or contest_start(fitter.grid)
    goals = {*fitter.maze.goals} - {start} or {*contest_goals(fitter.grid)} - {start}
    if not goals:
        raise MazeError("a drawing needs a goal in another room than the start")
    pieces = (("+", "+"), ("---", "   ")), (("|", " "), ("   ", "   "))
    rows = enumerate(_fit_rooms(fitter, start, [*goals]))
    drawn = [[pieces[r % 2][c % 2][tile] for c, tile in enumerate(row)] for r, row in rows]
    for mark, (row, col) in [("S", start), *(("G", goal) for goal in goals)]:
        drawn[row][col] = mark.center(len(drawn[row][col]))
    return "".join("".join(row) + "\n" for row in drawn).encode()


def write_mms(fitter: Fitter) -> bytes:
    rows, grid, lines = _fit_rooms(fitter, None, ()), fitter.grid, []
    for x, y in product(range(grid.cols // 2), range(grid.rows // 2)):
        row, col = grid.rows - 2 - 2 * y, 2 * x + 1
        walls = (1 - rows[row + down][col + right] for down, right in STEPS[:4])
        lines.append(f"{x} {y} {' '.join(map(str, walls))}\n")
    return "".join(lines).encode()
