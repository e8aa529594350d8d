"""Grids with no wall round them: each is read rightly, or with a warning, or is refused."""

import pytest

import mazekit
from mazekit import MazeError
from tests.formats.samples import drawn
from tests.helpers import run

OPEN = ["S  # ", "## # ", "     ", " ### ", "   #X"]
WALLED = ["### ###", "#   # #", "# #   #", "# #####"]


def spelled(rows, symbols, separator=""):
    table = dict(zip("# SX", symbols, strict=True))
    return "".join(separator.join(map(table.get, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("S   #\n    #\n#   X", "every other column"),
        ("S #\n  X", "every other column"),
        ("S#\n  \n# \n  \n #\n  \nX ", "every other row"),
        ("Week one\n   S# X\n    #  ", "lines 2 to 3 are read as 2x7"),
        ("Week one\n####\nS  #\n # X", "lines 2 to 4 are read as 3x4"),
        (" A #\n\n\n\n#  B", "lines 1 to 5 are read as 2x4"),
        ("1;0\nS;G", "line 1 is read as a note"),
        ("#######\n# Map #\n#######\n# A# ##\n#  #\n# #B  #\n### ###", "box round the title"),
    ],
)
def test_a_doubtful_reading_gives_a_warning(text, warning):
    assert warning in run("info", stdin=text)[2]


def test_a_row_is_not_dropped_for_the_words_beside_it():
    with pytest.raises(MazeError, match="words beside a row"):
        mazekit.parse(" XS #    \n #  ##   S = start\n         X = goal")


@pytest.mark.parametrize("floor", ["", " "])
@pytest.mark.parametrize("wall", "*#")
def test_empty_rows_of_a_narrow_table_are_floor(wall, floor):
    rows = ["#S ", "  #", "   ", "#  ", "   ", "   ", " X#"]
    assert mazekit.parse("Maze 1\n" + spelled(rows, [wall, floor, "S", "E"], ",")) == drawn(*rows)


@pytest.mark.parametrize("title", ["b", "1.", "2024-10-12", "### Map 3", "Week one\n========\n"])
@pytest.mark.parametrize("text", ["#####\n#A B#\n# ###\n#####", "##   #\n#B#\n# ## #\nA"])
def test_a_title_does_not_change_a_cs50_maze(text, title):
    assert mazekit.parse(f"{title}\n{text}") == mazekit.parse(text)


@pytest.mark.parametrize("title", ["2024-10-12", "My maze\n=======\n"])
@pytest.mark.parametrize("text", ["E#S##..", "0, 1, 1, 0, 1"])
def test_a_title_does_not_outweigh_a_single_row(text, title):
    assert mazekit.parse(f"{title}\n{text}") == mazekit.parse(text)


@pytest.mark.parametrize("symbols", ["#+MC", "x*se", "█~AB", ["-1", "0", "1", "2"]])
def test_a_usual_wall_needs_no_border(symbols):
    assert mazekit.parse(spelled(OPEN, symbols, ",")) == drawn(*OPEN)


@pytest.mark.parametrize("wall", ["-1", "255"])
def test_rows_of_long_numbers_are_no_header(wall):
    rows = ["#S#####", "#   # #", "# #   #", "# # # #", "#####X#"]
    assert mazekit.parse("5 7\n" + spelled(rows, [wall, "0", "1", "2"], " ")) == drawn(*rows)


def test_a_wide_gap_starts_at_its_nearest_cell():
    assert run("solve", stdin="#   ###\n#     #\n##### #")[1].startswith("Length: 4\n")


def test_a_border_decides_where_either_symbol_joins_the_ends():
    rows = ["#S####", "#     ", "#### X"]
    assert mazekit.parse(spelled(rows, "x*se")) == drawn(*rows)


@pytest.mark.parametrize(
    "text",
    [
        spelled(OPEN, "x#SE"),  # two usual walls
        "*****\n*A***\n*****\n***B*\n*****",  # open ground, and not solid wall
        "*****\n*xAB*\n*****\n**x**\n*x*x*\n*****",  # ends side by side prove no route
    ],
)
def test_open_ground_is_not_taken_for_wall(text):
    with pytest.raises(MazeError, match="legend"):
        mazekit.parse(text)


def test_a_single_2_is_the_goal():
    status, output, message = run("solve", "--start", "1,1", stdin="11111\n10001\n10121\n11111")
    assert (status, output.splitlines()[0]) == (0, "Length: 3")
    assert "goal=2" in message


def test_a_solved_copy_is_skipped_but_another_maze_is_not():
    maze = "\n".join(WALLED)
    solved = "###*###\n#***# #\n#*#   #\n#*#####"
    with pytest.warns(UserWarning, match="solved copy from line 6"):
        assert mazekit.parse(f"{maze}\nThe answer\n{solved}".replace("#", "X")) == drawn(*WALLED)
    with pytest.raises(MazeError, match="two mazes"):
        mazekit.parse(f"{maze}\nThe answer\n{solved.replace('# #', '###')}")
