"""What could be read in two ways is settled by the evidence, or refused with both readings."""

import pytest

import mazekit
from mazekit import MazeError
from mazekit.errors import AmbiguousReadingError
from tests.formats.samples import drawn, format_of, spelled
from tests.helpers import run

OPEN = ["S  # ", "## # ", "     ", " ### ", "   #X"]
WALLED = ["### ###", "#   # #", "# #   #", "# #####"]
SHORT_ROW = "#########/#X      #/# ##### #/### #####/S  #     "
ONE_END = "#######/#   # #/# #   #/S   # #/#######"


def readings_of(text, **options):
    with pytest.raises(AmbiguousReadingError) as caught:
        mazekit.parse(text, **options)
    return [mazekit.parse(text, **{**options, **it.options}) for it in caught.value.readings]


ROOM = "#####\n#S X#\n#####"


@pytest.mark.parametrize(
    ("text", "mazes"),
    [
        ("S   #\n#   X", ["S   #/#   X", "S #/# X"]),
        ("S#\n  \n# \n  \n #\n  \nX ", ["S#/  /# /  / #/  /X ", "S#/# / #/X "]),
        ("Week one\n  S# X\n   #  ", ["  S# X/   #  ", "S# X/ #  "]),
        ("  S *  \n  *  E ", ["  S #  /  #  X ", "S #  /#  X ", "S # /#  X"]),
        (" S#\n #X", [" S#/ #X", "S#/#X"]),
        ("\t#\tS\t#\n\tX\t \t#", [" #S#/ X #", "#S#/X #"]),
        ("S#  \t\n#X  \t", ["S#  /#X  ", "S#/#X"]),
        ("S#\n\n#X", ["S#/#X", "S#/  /#X"]),
        ("My maze\n=======\nE#S##..", ["X#S##  "]),
        ("S #\n#X# \n## ", ["S #/#X#/## ", "S # /#X# /##  "]),
        ("#########\n#X      #\n# ##### #\n### #####\nS  #", [SHORT_ROW]),
        ("A#\n #\n\n#B\n", ["S#/ #/  /#X", "S#/ #/#X"]),
        (f"Tower\n#####\n{ROOM}", ["#####/#S X#/#####", "#####/#####/#S X#/#####"]),
        ("####\n#S #\n    \n# X#\n####", ["####/#S #/    /# X#/####", "####/#S #/# X#/####"]),
        ("0 0\n1 0\n\n0 1\n0 0", ["  /# ", " #/  ", "  /# / #/  "]),
        (f"{ROOM}\nNext\n###\n#S#\n#X#\n###", ["#####/#S X#/#####", "###/#S#/#X#/###"]),
        ("a = [[0, 1], [0, 0]]\nb = [[1, 0], [0, 0]]", [" #/  ", "# /  "]),
        ("+--+--+\n|S  G |\n+--+--+\n\n+--+--+\n|G  S |\n+--+--+", ["#####/#X S#/#####"]),
        ("0 1 0 0 1\n0 0 0 1 1\n1 1", [" #  #/   ##"]),
        ("2,3\n0,1\n0,0\n1,0", [" #/  /# ", "SX/ #/  /# "]),
        ("4 5\nWWWWW\nWS_EW\nWWWWW", ["#####/#S X#/#####"]),
        ("S . #\n . . #\n# . .\n # . E", ["S #/  #/#  /# X"]),  # hexagons, most likely
        ("+   +\n     \n+   +\n+ s  \nf + +", ["#   #/     /#   #/# S  /X # #"]),
        ("type octile\nheight 1\nwidth 2\nmap\n.@\nS.", [" #/  "]),
        ("#####\n#S X#\n#  #\n#####", ["#####/#S X#/#  # /#####"]),
        ("~~&\n&S~\n&~E", ["  #/#S /# X", "## / S#/ #X"]),  # no border and no convention
        ("so###\n#o#oo\n####f", ["S ###/# #  /####X", "S#   / # ##/    X"]),  # and no route
        ("**A**\n*****\n**-**\n**-**\n*****\n**B**", ["  S  /     /  #  /  #  /     /  X  "]),
        ("00000\n01110\n00010\n00000", ["     / ### /   # /     ", "#####/#   #/### #/#####"]),
        ("00000\nS1110\n00010\n000F0", ["#####/S   #/### #/###X#"]),  # a path in a mass of wall
        ("00000\n11100\n00111\n00000", ["#####/   ##/##   /#####"]),
        ("1001\n1111\n0010\n1011", [" ## /    /## #/ #  ", "#  #/####/  # /# ##"]),
        ("-1,-1,0\n-1,-1,0", ["  #/  #", "## /## "]),
        ("XXXXX\nXS~~X\nX..EX\nXXXXX", ["#####/#S  #/#  X#/#####", "#####/#S###/#  X#/#####"]),
        ("####\n#S #\n#X #\n#E #\n####", ["####/#S #/#  #/#X #/####"]),
        ("11111\ni000f\n1000f\n11111", ["#####/S   X/#   X/#####"]),
        ("#####\n#S..#####\n#......E#\n#########", ["#####    /#S  #####/#      X#/#########"]),
        ("  E\n## ##\n#   #\n### #\n   S", ["  X  /## ##/#   #/### #/   S "]),
        (",0,1,2,3,4\n0,0,1,0,0,0\n1,0,1,0,1,0\n2,0,0,0,1,0", [" #   / # # /   # "]),
        ("00000\n02110\n00030\n00000", ["#####/#S  #/###X#/#####"]),  # a path, or an obstacle
        ("1101\n1001\n1111", ["  # / ## /    ", "## #/#  #/####"]),  # mostly wall, or mostly floor
        ("3 3\n031\n111\n020", [" X#/###/ S "]),
        ("1 #####\n2 #S E#\n3 #####", ["#####/#S X#/#####"]),
        ("S...\n.##.\n...E\nDONE", ["S   / ## /   X"]),
        ("3 4\n0 0 1 0\n0 0 0 0\n0 1 0 1\n0 0 2 3", ["  # /    / # #"]),
        ("5 7\n111111\n100000\n101110\n100010\n111111", ["######/#     /# ### /#   # /######"]),
        ("[0, 1, 0]\n[0, 0, 0]\n\n[1, 0, 1]\n[1, 1, 0]", [" # /   ", "# #/## "]),
        ("+--+--+--+--+\n|S  c  c  G |\n+--+--+--+--+", ["#########/#S     X#/#########"]),
    ],
)
def test_a_refusal_offers_each_reading(text, mazes):
    offered = readings_of(text)
    assert offered
    assert all(drawn(*rows.split("/")) in offered for rows in mazes)


def test_only_one_gap_may_have_lost_its_trailing_spaces():
    assert mazekit.parse("#####\n    #\n# #\n#####") == drawn("#####", "    #", "# #  ", "#####")
    for short in ("#####\n# #\n#   #\n# #\n#####", "#####\n    #\n#  #\n#####"):
        assert readings_of(short)


def test_a_stray_symbol_costs_no_treasure():
    first = readings_of("#######\n#p.?.3#\n#######")[0]
    assert first == mazekit.parse("#######\n#p...3#\n#######")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("OOO\nBOO\nAXO", "   /X  /S# "),
        ("0000\n1010\n0GS0", "    /# # / XS "),
        ("u ...\n.   .\n. .  \n....e", "S ###/#   #/# #  /####X"),
        ("      ####\n      #    <- END\nIN ->    #\n      ####", "####/#  X/S  #/####"),
        ("**X*\nX***\n**X*", "  # /#   /  # "),
        ("W,W,W,W,W,W,W\nW,*,*,*,W,*,W\nW,*,W,*,*,*,W\nS,*,*,*,W,*,W\nW,W,W,W,W,W,W", ONE_END),
        ("11111\nS000E\n1000E\n11111", "#####/S   X/#   X/#####"),
        ("### Map 3\n███\nS  \n██E\n   \n", "###/S  /##X/   "),  # a title gives no size
        ("## Q1 ##\n , , \n ,B, \n#,A, \n", "   / X /#S "),  # and lends no floor
        ("#1\n----\ns##g", "    /S##X"),  # a row of floor is no underline
        ("S.X..\n.XX..\nX...E", "S #  / ##  /#   X"),  # a blank is never wall
        ("SFH\nFFF\nHFG", "S #/   /# X"),
        ("XXXXX\nXSXEX\nX X X\nXXXXX", "#####/#S#X#/# # #/#####"),  # no route, and no guess
        ("0 = wall\n\n0110\n1100", "#  #/  ##"),
        ("~~~~~\n~S E~\n~   ~\n~~~~~", "#####/#S X#/#   #/#####"),  # tildes that are no fence
        ("      #####\nIN -> S   #\n      #   X <- OUT\n      #####", "#####/S   #/#   X/#####"),
        ("1 1\n1 3\n#####\n#...#\n#####", "#####/#   #/#####"),
        ("┌───┬───┐\n│ S │ E │\n│   ╵   │\n│       │\n└───────┘", "#####/#S#X#/# # #/#   #/#####"),
        ("+--+--+\n|p   g|\n+--+--+", "#####/#S X#/#####"),
        (
            "######\n# S  #\n#  X #\n# #  #\n#  X #\n######",
            "######/# S  #/#  X #/# #  #/#  X #/######",
        ),
        ("3 3\nX  \n   \n S \n", "X  /   / S "),
        ("#####\n#S..#\n\n#..E#\n#####", "#####/#S  #/#  X#/#####"),
        ("0  0  1\n" + "0  0  0\n" * 4, "  #" + "/   " * 4),
        ("xxxxx\nxF 0x\nxxxxx", "#####/#X S#/#####"),
        ("+,-,+\n|, ,|\n+, ,+\n|, ,|\n+,-,+\n|, ,|\n+, ,+", "###/# #/# #/# #/###/# #/# #"),
        (" 2  3\n  =  \n==   \n  = =", " S  X/  #  /##   /  # #"),
        ("3 6\nWWWWW\nWS_EW\nWWWWW", "#####/#S X#/#####"),  # which cannot have lost a column
        ("FPPP\nWWPS\nWPPW", "X   /## S/#  #"),
        ("S1000\n10000\n00100\n0000E", "S#   /#    /  #  /    X"),  # no route either way
        ("%%%%%\n%P N%\n%%%%%", "#####/#S X#/#####"),
        (".; .; .; .; .\nP; .; =; T; .", "     /S #X "),
        ("#####\n#A  ####\n#     B#\n########", "#####   /#S  ####/#     X#/########"),
        ("2,0,1,0,0,0\n0,1,1,0,1,0\n0,0,0,0,1,3", "S #   / ## # /    #X"),  # and no mms list
        ("[#][#][#]\n[S][ ][E]\n[#][#][#]", "###/S X/###"),
        ("+--+\n|    <-- END\n+  +\n|    <-- START\n+--+", "###/# X/# #/# S/###"),
        ("3 = start, 2 = goal\n11111\n13021\n11111", "#####/#S X#/#####"),
        ('{"wall": 0, "maze": [[1, 0, 0], [1, 1, 0]]}', " ##/  #"),
        ("2 5\n0 0 1 0 0\n0 0 0 0 0\n0 0\n1 4", "  #  /     "),
        ('char m[3][6] = {\n"#####",\n"#S E#",\n"#####"\n};', "#####/#S X#/#####"),
        ('m = ["#####", "#S E#", "#####"]\nprint(m)', "#####/#S X#/#####"),
        ('m = [\n"#####",\n"#S E#", # start\n"#####"]', "#####/#S X#/#####"),
        ("int m[2][3] = {\n0,1,0,\n0,0,0\n};", " # /   "),
        ("[\n[0,1,0],\n#[1,0,1],\n[0,0,0]]", " # /   "),
        ("{\n{0,1,0},\n/* {1,0,1},\n{1,0,1}, */\n{0,0,0}}", " # /   "),
        ("[[0 1 0]\n [0 0 0]\n\n [1 0 0]]", " # /   /#  "),
        ("10002\n02000\n00203", "S   #/ #   /  # X"),
        ("XXXXX\nXS.EX\nXXXXX\nE = exit", "#####/#S X#/#####"),
        ("#####\n#S.E#\n#####\nStart: S - Goal: E", "#####/#S X#/#####"),
        ("#####\n#3.2#\n#####\n3 = start", "#####/#S X#/#####"),
        ('print("#####")\nprint("#S.E#")\nprint("#####")', "#####/#S X#/#####"),
        ('{"maze": [[0, 1, 0], [0, 0, 0]], "rewards": {"wall": 0}}', " # /   "),
        ("#see maps/*\n[[0,1,0],\n[0,0,0]]", " # /   "),
        ("[0,1,0],\n[0,0,0],\n// c\n[1,0,0]", " # /   /#  "),
        ("11111\n10001\n11111", "#####/#   #/#####"),
        ("0 0 0 1 3\n0 0 1 0 0\n1 0 0 0 0\n2 0 0 1 0", "   #X/  #  /#    /S  # "),
        ("2 2\n0 1\n0 0", " #/  "),
        ("1\n0\n", "#/ "),
        ("####\n#  #\n####", "####/#  #/####"),  # with no ends, it needs no start
    ],
)
def test_the_evidence_settles_it(text, rows):
    assert mazekit.parse(text) == drawn(*rows.split("/"))


def test_a_closed_border_of_zeros_round_corridors_is_wall():
    rows = mazekit.dumps(mazekit.generate(9, 11, seed=3), "goal").splitlines()
    text = spelled(rows, "0111", ",")
    assert mazekit.parse(text) == mazekit.parse(spelled(rows, "1000"))
    assert format_of(text) == "numbers-swapped"
    assert format_of("00000\n01000\n00000\n00010\n00000") == "numbers"


def test_the_callers_ends_break_a_tie_and_overrule_nothing():
    tied = "00000\n01110\n00010\n00000"
    assert not mazekit.parse(tied, start=(0, 0)).is_open((1, 1))
    assert not mazekit.parse(tied, start=(1, 1)).is_open((0, 0))
    assert readings_of("010\n000", start=(0, 1)) == [drawn("#S#", "###")]


def test_rest_is_every_symbol_with_no_other_role():
    assert mazekit.parse("-1,7,8\n-1,-1,12", legend="floor=-1 wall=rest") == drawn(" ##", "  #")
    assert mazekit.parse("S.q\nz.E", legend={"wall": "rest", "floor": "."}) == drawn("S #", "# X")
    with pytest.raises(MazeError, match="can be wall or floor"):
        mazekit.parse("S.E", legend="goal=rest")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4 4\n1 1\n2 1\n0 3", "a list of numbers"),
        ("image: lab.pgm\nresolution: 0.05\norigin: [0.0, 0.0, 0.0]", "image, lab.pgm"),
    ],
)
def test_what_is_no_grid_is_told_so(text, cause):
    with pytest.raises(MazeError, match=cause) as caught:
        mazekit.parse(text)
    assert not isinstance(caught.value, AmbiguousReadingError)


def test_a_row_is_not_dropped_for_the_words_beside_it():
    with pytest.raises(MazeError, match="words beside a row"):
        mazekit.parse(" XS #    \n #  ##   S = start\n         X = goal")


@pytest.mark.parametrize("floor", ["", " "])
@pytest.mark.parametrize("wall", "*#")
def test_empty_rows_of_a_narrow_table_are_floor(wall, floor):
    rows = ["#S ", "  #", "   ", "#  ", "   ", "   ", " X#"]
    assert mazekit.parse("Maze 1\n" + spelled(rows, [wall, floor, "S", "E"], ",")) == drawn(*rows)


@pytest.mark.parametrize("title", ["1.", "2024-10-12", "### Map 3", "Week one\n========\n"])
@pytest.mark.parametrize("text", ["#####\n#A B#\n# ###\n#####", "##   #\n#B#\n# ## #\nA"])
def test_a_title_does_not_change_a_cs50_maze(text, title):
    assert mazekit.parse(f"{title}\n{text}") == mazekit.parse(text)


@pytest.mark.parametrize("title", ["2024-10-12", "My maze\n=======\n"])
@pytest.mark.parametrize("text", ["E#S##...", "0, 1, 1, 0, 1"])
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


def test_a_solved_copy_is_a_second_maze():
    text = "\n".join([*WALLED, "The answer", "###*###\n#***# #\n#*#   #\n#*#####"])
    assert readings_of(text.replace("#", "X"))[0] == drawn(*WALLED)


@pytest.mark.parametrize("symbols", ["0213", "2013", "qkAB"])
def test_with_no_convention_the_floor_is_what_is_joined(symbols):
    rows = ["S  #    ", "## # ## ", "     #  ", " ### # #", "   #    ", "## ### X"]
    assert mazekit.parse(spelled(rows, symbols)) == drawn(*rows)
    cut_off = [*rows[:4], "   #  # ", "## ####X"]
    assert drawn(*cut_off) in readings_of(spelled(cut_off, symbols))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("A #\n#B# \n## ", "S # /#X# /##  "),
        ("#########\n#B      #\n# ##### #\n### #####\nA  #", SHORT_ROW),
    ],
)
def test_a_short_row_of_a_cs50_maze_ends_in_floor(text, rows):
    assert mazekit.parse(text) == drawn(*rows.split("/"))


def test_a_narrow_path_through_a_mass_is_floor_against_convention():
    rows = ["S         ####", *["######### ####"] * 6, "#########    X", *["#" * 14] * 3]
    rows[3] = "##        ####"
    assert mazekit.parse(spelled(rows, "0123")) == drawn(*rows)


def test_a_thin_wall_round_a_room_is_no_path():
    rows = ["########", "S      #", *["       #"] * 3, "      X#", "########"]
    assert mazekit.parse(spelled(rows, "#-SE")) == drawn(*rows)


@pytest.mark.parametrize(
    "note", ["1 = path", "0 represents a wall", "Use 0 for walls", "Walls: 0", "#define WALL 0"]
)
def test_a_note_may_say_what_a_symbol_is(note):
    assert mazekit.parse(f"{note}\n1 0 0 0\n0 0 0 1") == drawn(" ###", "### ")


@pytest.mark.parametrize(
    "title",
    ["Maze 1: open field", "Test 1 for path finding", "Test 1 => path exists", "Removed walls: 0"],
)
def test_a_title_says_nothing_of_the_symbols(title):
    assert mazekit.parse(f"{title}\n1 0 0 0\n0 0 0 1") == drawn("#   ", "   #")


def test_a_given_goal_leaves_a_wall_of_x_standing():
    maze = mazekit.parse("XXXXXX\nXS..EX\nXXXXXX", legend="goal=E")
    assert maze == drawn("######", "#S  X#", "######")


@pytest.mark.parametrize(
    "text",
    ["4 5\n11111\n00101\n10000\n11111\n101", "[1,1,1,1]\n[0,0,0,0]\n[1,0,1,1]\n\n[1,1,1]"],
)
def test_a_short_last_row_is_not_dropped(text):
    with pytest.raises(mazekit.MazeError):
        mazekit.parse(text)


@pytest.mark.parametrize(
    "text", ["matrix(c(0,0,1,0), nrow=2)", "np.array([0,1,0,0]).reshape(2, 2)"]
)
def test_a_flat_list_that_is_reshaped_is_not_one_row(text):
    with pytest.raises(mazekit.MazeError):
        mazekit.parse(text)


def test_notes_as_wide_as_a_walled_maze_are_no_rows():
    rows = ["#######", "#S    #", "##### #", "#X    #", "#######"]
    assert mazekit.parse("rows: 5\ncols: 7\n" + spelled(rows, "%.SG")) == drawn(*rows)


def test_a_wall_of_zeros_with_a_margin_on_two_sides_is_not_inverted():
    rows = mazekit.dumps(mazekit.generate(41, 41, seed=1), "goal").splitlines()
    rows = [row.replace("S", " ").replace("X", " ") + " " for row in [*rows, " " * 41]]
    assert drawn(*rows) in readings_of(spelled(rows, "0111"))
