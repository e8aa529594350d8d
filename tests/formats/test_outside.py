"""The text and binary formats of other tools."""

import itertools
import random
import warnings
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mazekit
from mazekit import Maze, MazeError
from mazekit.formats.registry import FORMATS
from tests.formats.samples import SAMPLES, drawn, format_of, walls_of
from tests.formats.test_as_saved import CLEAN, ENCODINGS, LAYOUTS
from tests.helpers import borderless_mazes, count_lines_run

ANYWHERE = [
    *("no final newline", "blank lines around", "blank lines between", "other case"),
    *("fence", "fence in a page", "title Maze 1", "title # Maze", "title Level 3: 7x9"),
    *("title Bob's maze", "underlined title"),
]
MARGINS = ["indent", "tab indent", "trailing spaces", "non-breaking spaces", "spaces between"]
BORDERLESS = ("puzzle", "cs50")


@pytest.mark.parametrize("format", SAMPLES)
def test_each_format_is_detected_and_read(format):
    text, maze = SAMPLES[format]
    assert format_of(text) == format
    assert mazekit.parse(text) == mazekit.parse(text, format) == maze


@pytest.mark.slow
@pytest.mark.parametrize("format", SAMPLES)
def test_saved_another_way(format):
    clean, maze = SAMPLES[format]
    for layout in ANYWHERE + ([] if format in BORDERLESS else MARGINS):
        text = LAYOUTS[layout](clean)
        for encoding, end in itertools.product(ENCODINGS, ["\n", "\r\n", "\r"]):
            assert mazekit.parse(text.replace("\n", end).encode(encoding)) == maze, layout


@pytest.mark.parametrize("marks", ["S.E", "S G", "S.X", "A B"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_walled_maze_is_trimmed(marks, layout):
    text = CLEAN["goal"].translate(str.maketrans("S X", marks))
    if layout != "title b" or marks != "A B":  # where it is a short row, with a goal
        assert mazekit.parse(LAYOUTS[layout](text)) == mazekit.parse(CLEAN["goal"])


@pytest.mark.slow
@pytest.mark.parametrize("marks", ["S.E", "S G", "S X", "A B"])
@settings(max_examples=300)
@given(st.data())
def test_any_borderless_maze_is_read_as_it_stands(marks, data):
    maze = data.draw(borderless_mazes().filter(lambda maze: maze.start != maze.goal))
    ends = {maze.start: marks[0], maze.goal: marks[2]}
    rows = [
        "".join(ends.get((r, c), "#" if wall else marks[1]) for c, wall in enumerate(row))
        for r, row in enumerate(walls_of(maze))
    ]
    assert mazekit.parse("\n".join(rows), legend=f"lines=1-{maze.rows} separator=none") == maze


@pytest.mark.parametrize(
    "rows",
    [
        ["  X  ", "#####", "#S  #", "#####"],
        ["  ####", "  #X #", "S    #", "  ####"],
        ["SX  ", "####"],
    ],
)
def test_walls_that_look_like_a_frame_lose_no_floor(rows):
    assert mazekit.parse("\n".join(rows)) == drawn(*rows)


def test_spaces_beside_a_borderless_maze():
    assert mazekit.parse("S.#  \n..E \n") == drawn("S #", "  X")
    assert mazekit.parse(" S.#\n ..E\n") == drawn("S #", "  X")
    assert mazekit.parse("A## \nB \n") == drawn("S## ", "X   ")


def test_pacman_food_and_ghosts():
    maze = mazekit.parse("%%%%%%%  \n%P.o.G%\n%  12 % \n%%%%%%%")
    assert (maze.start, maze.goals, maze.treasure) == ((1, 1), (), {(1, 2): 1, (1, 4): 1})
    assert maze.monsters == ((1, 5), (2, 3), (2, 4))


def test_water_is_wall_with_a_warning(tmp_path):
    (file := tmp_path / "lake.map").write_text("type octile\nwidth 3\nheight 1\nmap\n.WW")
    with pytest.warns(UserWarning, match=r"lake\.map: water .* 2 of the cells") as caught:
        assert mazekit.load(file) == drawn(" ##")
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    "text",
    [
        "010\n001",
        "0 1 0\n0 0 1",
        "0;1;0\n;;\n0;0;1",
        "0\t1\t0\t\n0\t0\t1\t",
        "0, 1, 0,\n0, 0, 1,",
        'sep=,\n"0","1","0"\n"0","0","1"',
        "2 3\n0 1 0\n0 0 1",
        "3 2\n0 1 0\n0 0 1",
        "2x3\n010\n001",
        "0.0 1.0 0.0\n0.000e+00 0. 1.000e+00",
        "0E+00,1E+00,0E+00\n0,0,1",
        "[[0, 1, 0], [0, 0, 1]]",
        "maze = [[0, 1, 0],\n        [0, 0, 1]]",
        "int maze[2][3] = {\n  {0, 1, 0},\n  {0, 0, 1}\n};",
        "array([[0, 1, 0],\n       [0, 0, 1]])",
        "0 1 0\n0 0 1\n\n0 = floor, 1 = wall",
    ],
)
def test_number_grids(text):
    assert mazekit.parse(text) == drawn(" # ", "  #")
    assert mazekit.parse(text, "numbers-swapped") == drawn("# #", "## ")


def test_a_start_in_a_wall_of_numbers_names_the_switch():
    with pytest.raises(MazeError, match=r"line 2, column 5: .* wall\n.*format='numbers-swapped'"):
        mazekit.parse("0 1 0\n0 0 1", start=(1, 2))


def test_a_file_that_could_be_two_things_names_the_option():
    text = "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 1\n1 1 1 1 0 0"
    with pytest.raises(MazeError, match="0 and 1 or an mms list"):
        mazekit.parse(text)
    assert (mazekit.parse(text, "mms").cols, mazekit.parse(text, "numbers").cols) == (5, 6)


def test_drawings_with_marks_other_pitches_and_open_sides():
    maze = mazekit.parse("+--+--+  S = start\n|G  S\n+  +--+\n\n+  +  +\n|  |G |\n+--+--+")
    assert maze == drawn("#####", "#X S ", "# ###", "     ", "# # #", "# #X#", "#####")
    assert mazekit.parse("+-+-+\n|S|G|\n+-+-+") == drawn("#####", "#S#X#", "#####")


def test_a_wall_listed_from_one_side_is_refused_with_both_readings():
    text, maze = SAMPLES["mms"]
    text = text.replace("0 0 0 1 1 1", "0 0 0 0 1 1")
    with pytest.raises(MazeError, match="the wall at 3,2 is listed by only one") as caught:
        mazekit.parse(text)
    offered = [mazekit.parse(text, **options) for _, options in caught.value.readings]
    assert offered == [maze, maze.replace(floor=[(3, 2)])]


def random_rooms(rows, cols, seed):
    """Give tiles with random thin walls, and each room's walls as north, east, south and west."""
    rng = random.Random(seed)
    is_wall = [
        [rng.random() < 0.5 if (r + c) % 2 else r % 2 == 0 for c in range(2 * cols + 1)]
        for r in range(2 * rows + 1)
    ]
    rooms = {
        (r // 2, c // 2): [
            int(is_wall[r + down][c + right]) for down, right in ((-1, 0), (0, 1), (1, 0), (0, -1))
        ]
        for r, c in itertools.product(range(1, 2 * rows, 2), range(1, 2 * cols, 2))
    }
    return is_wall, rooms


@given(st.integers(1, 12), st.integers(3, 12), st.integers(0, 999))
def test_thin_walls_become_the_right_tiles(rows, cols, seed):
    is_wall, rooms = random_rooms(rows, cols, seed)
    listed = random.Random(seed).sample(list(rooms.items()), len(rooms))
    mms = [f"{c} {rows - 1 - r} {n} {e} {s} {w}" for (r, c), (n, e, s, w) in listed]
    csv = [
        f'"({r + 1}, {c + 1})",{1 - e},{1 - w},{1 - n},{1 - s}' for (r, c), (n, e, s, w) in listed
    ]
    marks = [["+", "---"], ["|", ""]]
    drawing = [
        "".join(
            marks[r % 2][c % 2] if wall else " " * (1 + c % 2 * 2) for c, wall in enumerate(row)
        )
        for r, row in enumerate(is_wall)
    ]
    for lines in (mms, ["cell,E,W,N,S", *csv], drawing):
        assert walls_of(mazekit.parse("\n".join(lines))) == is_wall


@pytest.mark.parametrize("side", [16, 32])
def test_binary_micromouse_files(side):
    is_wall, rooms = random_rooms(side, side, seed=side)
    data = bytearray(side * side)
    for (row, col), walls in rooms.items():
        data[side * col + side - 1 - row] = sum(wall << bit for bit, wall in enumerate(walls))
    maze = mazekit.parse(data, "maz")
    assert (walls_of(maze), maze.start) == (is_wall, (2 * side - 1, 1))
    assert maze.goals == tuple(itertools.product((side - 1, side + 1), repeat=2))


MAP = "type octile\nheight {}\nwidth {}\nmap\n{}"
MMS, CSV = SAMPLES["mms"][0], SAMPLES["pyamaze"][0]
FAULTS = [
    ("S..\n.?.\n..E", 2, 2, r"unknown character '\?'"),
    ("Sq.\n.#.\n..E", 1, 2, "unknown character 'q'"),
    ("S..\n.#\n..E", 2, 3, "ragged"),
    ("S..\n.#S\n..E", 2, 3, "second start 'S'"),
    ("A##\nA B", 2, 1, "second start 'A'"),
    ("%%%%\n%P?%\n%%%%", 2, 3, "a pacman maze has"),
    ("0 1 0\n0 2 1", 2, 3, " of '2'"),
    ("010\n0q1\n000", 2, 2, " of 'q'"),
    ("0,1,0\n0,10,1", 2, 3, " of '10'"),
    ("#DIV/0!,1,0\n0,0,1\n0,1,1", 1, 1, " of '#DIV/0!'"),
    ("####q  S = start\n#p.8#  # = wall\n#...#  \n#####  ", 1, 5, "unknown character 'q'"),
    ("NaN,1\n0,0\n0,1", 1, 1, " of 'NaN'"),
    ("0 1 0\n0 0 1\nnan 0 1", 3, 1, " of 'nan'"),
    ("oo010\n00000\n01100", 1, 1, " of 'o'"),
    ("Sqq...\n.#....\n.....E", 1, 2, "unknown character 'q'"),
    ('cell,E,W,N\n"(1, 1)",0,0,0', None, None, "needs the header"),
    ("0 1 0\n0 0.5 1", 2, 3, " of '0.5'"),
    ("0,,0\n0,1,1\n0,0,0", 1, 3, " of ' '"),
    ("0 1 0\n0 1\n0 0 0", 2, 4, "2 wide, but the maze is 3"),
    ("0 1 0  top row\n0 1 0\n0 0 0", 1, 8, "5 wide, but the maze is 3"),
    ("3 3\n0 1 0\n0 0 1", 1, 1, "says 3 rows and 3 columns"),
    ("99999999 3\n0 1 0\n0 0 1", 1, 1, "too large"),
    (MAP.format(3, 2, "...\n..."), 2, 1, "look swapped"),
    (MAP.format(99999, 99999, "."), 2, 1, "too large"),
    (MAP.format(2, "two", "..\n.."), 4, None, "'width 32'"),
    (MAP.format(2, 2, ""), 4, None, "no rows"),
    (MAP.format(2, 2, "..\n.#"), 6, 2, "unknown character '#'"),
    (MAP.format(3, 2, "..\n.\n.."), 6, 2, "ragged"),
    ("version 1\n0\ta.map\t2\t2\t0\t0\t1\t1\t1.41", None, None, "scenario"),
    ("+--+--+\n|  -  |\n+--+--+", 2, 2, "'  -' does not fit"),
    ("+--+--+\n|     |\n+--+- +", 3, 5, "does not fit between the drawing's posts"),
    ("+--+--+\n|     | |\n+--+--+", 2, 8, "ragged"),
    ("+--+--+\n|     |\n+--+--+\n|     |", 4, None, "lack a line of posts"),
    ("+--+--+\n+--+--+", 2, None, "take turns"),
    ("+--+--+\n|S  S |\n+--+--+", 2, 5, "second start"),
    (MMS + "2 1 1 1 0 0", 7, 1, r"\(2, 1\) is listed again"),
    (MMS + "3 1 1 1 0 0", None, None, r"no line lists the cell \(3, 0\)"),
    (MMS + "3 1 1 2 0 0", 7, 7, "E must be 0 or 1, not '2'"),
    (MMS + "3 1 1", 7, 5, "six numbers"),
    (MMS + "99999999 99999999 1 1 0 0", None, None, "too large"),
    (CSV + '"(0, 1)",0,0,0,0', 8, 3, "row must be a whole number from 1"),
    ("cell,E,W,N,S", None, None, "no cells"),
    (b"\x0e" + bytes(99), None, None, "256 or 1024 bytes, but this one has 100"),
]


@pytest.mark.parametrize(("text", "line", "column", "cause"), FAULTS, ids=lambda x: str(x)[-24:])
def test_a_fault_is_named_with_its_place(text, line, column, cause):
    with pytest.raises(MazeError, match=cause) as caught:
        mazekit.parse(text)
    assert (caught.value.line, caught.value.column) == (line, column)


def assert_maze_or_maze_error(data, format):
    with warnings.catch_warnings(), suppress(MazeError):
        warnings.simplefilter("ignore", UserWarning)
        assert isinstance(mazekit.parse(data, format), Maze)


@pytest.mark.slow
@settings(max_examples=30)
@given(st.binary(max_size=40) | st.binary(min_size=255, max_size=255).map(b"\x0e".__add__))
def test_any_bytes_give_a_maze_or_a_maze_error(data):
    for format in (None, *FORMATS):
        assert_maze_or_maze_error(data, format)


@pytest.mark.compiled
def test_large_grids_have_no_python_loop_over_cells():
    side = 1001
    rows = f"{'.' * side}\n" * side
    drawing = f"+{'--+' * (side // 2)}\n|{'  |' * (side // 2)}\n" * (side // 2)
    texts = [
        "S" + rows[1:],
        "A" + rows[1:].replace(".", "#"),
        rows.replace(".", "%"),
        rows.replace(".", "0, "),
        MAP.format(side, side, rows),
        drawing + drawing.partition("\n")[0],
    ]
    for text in texts:
        assert count_lines_run(lambda text=text: mazekit.parse(text)) < 150 * side


def test_every_outside_maze_loads_with_no_options(data):
    files = [file for file in data.glob("*/*") if file.suffix not in (".scen", ".ans")]
    files = [file for file in files if not file.name.startswith(("expected", "LICENSE"))]
    files = [file for file in files if file.parent.name != "failing"]
    mazes = [mazekit.load(file) for file in files if file.stat().st_size]
    assert len(mazes) >= 30
    assert all(maze.rows > 4 and maze.cols > 4 for maze in mazes)


@pytest.mark.parametrize("name", ["1stworld", "japan2007ef", "uk2011f"])
def test_a_micromouse_drawing_equals_its_binary_twin(data, name):
    drawing, twin = (mazekit.load(data / "micromouse" / f"{name}.{x}") for x in ("txt", "maz"))
    assert drawing == twin
    assert (drawing.rows, drawing.start, len(drawing.goals)) == (33, (31, 1), 4)
