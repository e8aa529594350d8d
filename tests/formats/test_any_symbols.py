"""Mazes in symbols, separators and containers of their authors' own choosing."""

import io
import json
import re

import pytest

import mazekit
from mazekit import MazeError
from tests.formats import samples
from tests.formats.samples import drawn, format_of, walls_of
from tests.helpers import run

ROWS = ["#######", "#S  # #", "# # # #", "# #   #", "# ###X#", "#######"]
MAZE = drawn(*ROWS)
UNMARKED = drawn(*(re.sub("[SX]", " ", row) for row in ROWS))
NUMBERS = [[int(wall) for wall in row] for row in walls_of(MAZE)]


def spelled(symbols, separator=""):
    return samples.spelled(ROWS, symbols, separator)


@pytest.mark.parametrize("separator", ["", " ", ",", ", ", ";", "\t"])
@pytest.mark.parametrize(
    "symbols", ["X SF", "X SE", "XOAB", "* SE", "#.SF", "#-sg", "█ AB", "1023", "01SE", "o#@$"]
)
def test_the_legend_is_inferred(symbols, separator):
    assert mazekit.parse(spelled(symbols, separator)) == MAZE


@pytest.mark.parametrize("header", ["6,7\n", "7 6\n", "6\n7\n", "Level 2\n6 7\n"])
def test_codes_under_a_header(header):
    assert mazekit.parse(header + spelled(["1", "0", "200", "201"], ",")) == MAZE


def test_what_was_inferred_is_said_once_and_shown_by_info():
    status, output, message = run("info", "--json", stdin=spelled("XOAB"))
    facts = json.loads(output)
    assert (status, facts["format"]) == (0, "grid")
    assert facts["legend"] == {"wall": ["X"], "floor": ["O"], "start": ["A"], "goal": ["B"]}
    assert message == "note: standard input: inferred legend: wall=X floor=O start=A goal=B\n"


def test_a_legend_overrides_and_the_rest_is_inferred():
    swapped = mazekit.parse(spelled("XOAB"), legend={"start": "B"})
    assert (swapped.start, swapped.goal) == (MAZE.goal, MAZE.start)
    assert mazekit.parse(spelled("0111"), legend={"wall": 0}) == UNMARKED
    two_walls = spelled("4 SE").replace(" 4 ", " 7 ")
    assert run("solve", stdin=two_walls)[0] == 2
    assert run("solve", "--legend", "wall=4,7", stdin=two_walls)[1].startswith("Length: 7\n")


def test_a_named_format_takes_other_symbols():
    expected = mazekit.parse("b b\nbsb\nbbb")
    assert mazekit.parse("# #\n#@#\n###", "bricks", legend={"wall": "#", "start": "@"}) == expected
    expected = mazekit.parse("######\n#p.3m#\n######")
    assert mazekit.parse("XXXXXX\nXp.3!X\nXXXXXX", legend={"wall": "X", "monster": "!"}) == expected


@pytest.mark.parametrize(
    ("legend", "cause"),
    [
        ({"door": "D"}, "unknown role 'door'"),
        ({"wall": "X", "floor": "X"}, "both wall and floor"),
        ({"start": "Q"}, "what each symbol is"),
        (["X"], "a legend is a dictionary"),
    ],
)
def test_a_bad_legend_is_refused(legend, cause):
    with pytest.raises(MazeError, match=cause):
        mazekit.parse(spelled("XOAB"), legend=legend)


def test_spaced_tiles_are_not_walked_between():
    assert mazekit.shortest_path(mazekit.parse("S . # .\n. . # .\n# # . .\n. . . G")) is None


def test_no_row_is_lost():
    assert mazekit.parse("S,#,#,\n,,,\n#,,#,X") == drawn("S## ", "    ", "# #X")
    assert mazekit.parse(".##\n###\n###\nSE#").rows == 4
    assert mazekit.parse("4\n....\n.S..\n....\n..G.").rows == 4


def test_several_mazes():
    for between in ("\n", "Maze two\n"):
        with pytest.raises(MazeError, match="two mazes"):
            mazekit.parse(spelled("#.SG") + between + spelled("#.SG"))
    with pytest.raises(MazeError, match="two mazes"):
        mazekit.parse(f"a = {NUMBERS}\nb = {NUMBERS}")


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("#####\n    #\n# #  \n#####", 5),
        ("#####\n    #\n# #\n#####", 5),  # its trailing spaces stripped
        ("#####\n#S  #\n### #", 3),
        ("+  +--+\n|     |\n+--+  +", 4),
    ],
)
def test_gaps_are_the_ends_where_a_command_needs_them(text, length):
    status, output, message = run("solve", "--json", stdin=text)
    assert (status, json.loads(output)["length"]) == (0, length)
    assert "is marked, so the" in message or "are marked, so the" in message


def test_gaps_are_not_the_ends_otherwise():
    assert mazekit.parse("11111\n00001\n10100\n11111").start is None
    assert run("solve", stdin="11011\n00001\n10100\n11111")[0] == 2
    assert run("solve", "--start", "2,1", stdin="11111\n00001\n10100\n11111")[0] == 2


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(NUMBERS, indent=2),
        json.dumps(walls_of(MAZE)),
        json.dumps({"size": [6, 7], "level": {"grid": NUMBERS}}),
        json.dumps({"maze": [{"row": row} for row in NUMBERS]}),
        json.dumps([[{"wall": wall} for wall in row] for row in walls_of(MAZE)]),
        repr(walls_of(MAZE)),
        "M = [" + "; ".join(" ".join(map(str, row)) for row in NUMBERS) + "];",
        "array(" + str(NUMBERS).replace(", 0, 1,", ",\n 0, 1,") + ", dtype=int8)",
        "# Level 1\nmaze = [\n" + "".join(f"    {row},  # row 1\n" for row in NUMBERS) + "]",
        "maze = " + repr(spelled("1000").split()),
    ],
)
def test_arrays_are_read_by_their_brackets(text):
    assert mazekit.parse(text) == UNMARKED


@pytest.mark.parametrize(
    "ends",
    [
        {"start": [1, 1], "end": [4, 5]},
        {"start": [1.0, 1.0], "end": ["4", "5"]},
        {"start": [1, 1], "goal": [5, 4]},  # which is in a wall, as row and column
        {"Start": {"x": 1, "y": 1}, "exit": {"x": 5, "y": 4}},
    ],
)
def test_a_json_object_gives_its_ends(ends):
    text = json.dumps({**ends, "maze": NUMBERS})
    assert (mazekit.parse(text), format_of(text)) == (MAZE, "json")


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["?", "u1", ">i2", "<i8", "<f4", "U1"])
def test_npy_files(dtype, order):
    numpy, file = pytest.importorskip("numpy"), io.BytesIO()
    numpy.save(file, numpy.array(NUMBERS).astype(dtype, order=order))
    assert mazekit.parse(file.getvalue()) == UNMARKED
    with pytest.raises(MazeError, match="cannot be read"):
        mazekit.parse(file.getvalue()[:-1])


def test_a_pickle_in_an_npy_file_is_not_opened():
    numpy, file = pytest.importorskip("numpy"), io.BytesIO()
    numpy.save(file, numpy.array(NUMBERS, dtype=object))
    with pytest.raises(MazeError, match="allow_pickle=False"):
        mazekit.parse(file.getvalue())


@pytest.mark.parametrize(
    ("data", "name"),
    [
        ("#####\n#@$.#\n#   #\n#####", "Sokoban"),
        ("<map>\n<layer>\n2,2,2\n2,1,2\n</layer>\n</map>", "Tiled"),
        ('{"tilewidth": 8, "layers": []}', "Tiled"),
        (b"PK\3\4", "zip"),
        ("[[0, 1, ..., 0],\n [0, 0, ..., 1]]", "left out"),
    ],
)
def test_other_files_are_named(data, name):
    with pytest.raises(MazeError, match=name):
        mazekit.parse(data)


def test_a_drawing_with_trailing_spaces():
    text = "+--+--+  \n|S  G |  \n+--+--+ \n"
    assert mazekit.parse(text) == drawn("#####", "#S X#", "#####")


def test_diagonal_distances_have_two_decimals():
    table = "   0.00    1.00   -1.00 \n   1.00    1.41   -1.00 \n  -1.00   -1.00   10.00 \n"
    assert run("distances", "--diagonal", stdin="S.#\n..#\n##.") == (0, table, "")


def test_a_faulty_end_in_json_is_not_dropped():
    with pytest.raises(MazeError, match="the start in this JSON must be two whole numbers"):
        mazekit.parse(json.dumps({"start": [None, 1], "maze": NUMBERS}))


@pytest.mark.parametrize(
    "text",
    [
        "[[0,1,0], #top\n [0,0,0]]",
        "{{0,1,0}, /* row 1 */\n {0,0,0}}",
        "int[][] m = new int[][]{new int[]{0,1,0}, new int[]{0,0,0}};",
        "vec![vec![0,1,0], vec![0,0,0]]",
        "rbind(c(0,1,0), c(0,0,0))",
        "row1 = [0,1,0]\nrow2 = [0,0,0]",
        "m = [list('.#.'), list('...')]",
        "m = [['.#.'], ['...']]",
        "# 0 = wall\nm = [[1,0,1], [1,1,1]]",
        "0 is a wall\n101\n111",
        "Key: 1 = open, 0 = blocked\n101\n111",
        "Number of walls: 0\n010\n000",
        "Maze,,\n0,1,0\n0,0,0",
        "A line of prose, with words.\n" * 12 + "0 1 0\n0 0 0",
    ],
)
def test_text_around_and_between_the_rows_loses_none(text):
    assert mazekit.parse(text) == drawn(" # ", "   ")


@pytest.mark.parametrize(
    "text",
    [
        "x = [ ]",
        "[,]",
        "m = [[0,1,0], 1, [0,0,0]]",
        "m = [np.array([0,1,0]), np.array([0,0,0])]",
        'maze = """#####\n#S..#\n#..E#\n#####\n"""',
        "0,1,2,3\n0,0,1,0\n1,0,0,0",
    ],
)
def test_a_row_that_cannot_be_placed_is_a_refusal(text):
    with pytest.raises(MazeError):
        mazekit.parse(text)


def test_json_ends_join_the_marked_ones_and_the_exact_key_wins():
    assert mazekit.parse('{"maze": ["S#.", "..."], "goal": [0, 2]}') == drawn("S#X", "   ")
    text = '{"start_range": [1, 1], "maze": [[0, 1, 0], [0, 0, 0]], "start": [0, 0]}'
    assert mazekit.parse(text) == drawn("S# ", "   ")


def test_a_legend_that_names_no_wall_keeps_the_format():
    drawing = "+--+--+\n|S    |\n+  +  +\n|  | G|\n+--+--+\n"
    for legend in ("start=S goal=G", "lines=1-5"):
        assert mazekit.parse(drawing, legend=legend) == mazekit.parse(drawing)
    lake = "type octile\nheight 1\nwidth 3\nmap\n.W@"
    assert mazekit.parse(lake, legend="floor=W") == drawn("  #")


def test_an_npy_file_of_bytes():
    numpy = pytest.importorskip("numpy")
    good, bad = io.BytesIO(), io.BytesIO()
    numpy.save(good, numpy.array([[b"S", b"#"], [b".", b"E"]]))
    numpy.save(bad, numpy.array([[b"\xff", b"#"]]))
    assert mazekit.parse(good.getvalue()) == drawn("S#", " X")
    with pytest.raises(MazeError, match="cannot be read"):
        mazekit.parse(bad.getvalue())
