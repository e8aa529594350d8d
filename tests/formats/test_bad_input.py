import pytest

import mazekit
from mazekit import MazeError
from tests.formats.test_as_saved import CLEAN

FAULTS = [
    ("#####\n#S X#\n#  #\n#####", 3, 5, "4 wide, but the maze is 5"),
    ("#####\n#S X#\n#    #\n#####", 3, 6, "6 wide, but the maze is 5"),
    ("#####\n#S X#\n#   # #\n#####", 3, 6, "7 wide, but the maze is 5"),
    ("####\n#S X#\n#   #\n#####", 1, 5, "4 wide, but the maze is 5"),
    ("#####\n#S X#\n#   #\n######", 4, 6, "6 wide, but the maze is 5"),
    ("#####\n#S X#   S = start\n#  #    X = goal\n#####", 3, 6, "words beside a row"),
    ("  #####\n  #S X#\n #   #\n  #####", 3, 7, "6 wide, but the maze is 7"),
    ("b qbbb\nbs  b\nb   b\nbbbbb", 1, 6, "6 wide, but the maze is 5"),
    ("b bb\nbsbb\n#bbbb\nbbbb", 3, 5, "5 wide, but the maze is 4"),
    ("b bbb\nbs  b\nb  b\nbbbbb", 3, 5, "ragged"),
    ("4 5\n#####\n#p..#\n#..#\n#####", 4, 5, "ragged"),
    ("#####\nGo on!\n#S X#\n#####", 2, 1, "'Go on!' is not a row of the maze"),
    ("A long title\nS.E\n..", 3, 3, "2 wide, but the maze is 3"),
    ("####   S = start\n#S X#\n#####", 1, 6, "words beside a row"),
    ("Title\n#####\n#Sqz#\n#  X#\n#####", 3, 3, "unknown character 'q'"),
    ("#######\n#p  3 #\n#######", 2, 3, "' '; a treasure maze has '#', '.'"),
    ("4 5\n#####\n#p..#\n#####", 1, 1, "says 4 rows and 5 columns, but the grid has 3 and 5\n"),
    ("Map\n 5 3\n#####\n#p..#\n#####", 2, 2, "look swapped"),
    ("-3 5\n#####\n#p..#\n#####", 1, 1, "two whole numbers"),
    ("3 5 1\n#####\n#p..#\n#####", 1, 1, "two whole numbers"),
    ("9" * 90 + " 5\n#####\n#p..#\n#####", 1, 1, "too large"),
    ("0 0\n", 1, 1, "at least one row"),
    ("3 5\n", 1, 1, "no rows of a maze follow"),
    ("100000 100000\n#####\n#p..#\n#####", 1, 1, "too large"),
    ("100000 100000\n", 1, 1, "too large"),
    ("#####\n#  X#\n#####", 1, 1, "no start; mark one 'S'"),
    ("3 5\n#####\n#...#\n#####", 2, 1, "no start; mark one 'p'"),
    ("b bbb\nb   b\nbbbbb", 1, 1, "no start; mark one 's'"),
    ("\n  #####\n  #SXs#\n  #####", 3, 6, "second start 'S'; the first is at line 3, column 4"),
    ("#####\n#p.p#\n#####", 2, 4, "second start"),
    ("#####\n#S?X#\n#####", 2, 3, r"unknown character '\?'"),
    ("##?##\n#S X#\n#####", 1, 3, r"unknown character '\?'"),
    ("qb bb\nbs  b\nb   b\nbbbbb", 1, 1, "unknown character 'q'"),
    ("#####\n#p0.#\n#####", 2, 3, "unknown character '0'"),
    ("######\n#p. .#\n######", 2, 4, "unknown character ' '"),
    ("#####\n#S\tX#\n#####", 2, 3, r"U\+0009 \(tab\)"),
    ("#####\n#S█X#\n#####", 2, 3, "full block"),
    (b"#####\n#S\xe9X#\n#####", 2, 3, r"0xE9 \(a byte that is not UTF-8\)"),
    (b"4\xd75\n#####\n#p..#\n#####", 1, 1, "says 4 rows and 5 columns"),
    (b"#####\n#S\0X#\n#####", 2, 3, "binary data"),
    (b"\x7fELF\2\1\1\0", 1, 1, "binary data"),
    ("≈ Maze\n#####\n#S X#\n#####".encode("utf-16-le"), 1, 4, "binary data"),
    ("#####\n#S X#".encode("utf-16")[:-1], 2, 5, "broken UTF-16"),
    ("3 5\n#####\n#p...\n#####", 3, 5, "hole in the border at 1,4"),
    ("3 5\n#####\n.p..#\n#####", 3, 1, "hole in the border at 1,0"),
    ("##.##\n#p..#\n#####", 1, 3, "hole in the border"),
    ("#####\n#p..#\n#...#", 3, 2, "hole in the border"),
    ("#####\n#pm.#\n#####", 2, 3, "monster at 1,2 is next to the start 1,1"),
    ("```\n###\n```\n```\n###\n```", 4, None, "second fenced block"),
    ("Dear all,\nhere is\nthe maze\nthat I\npromised.", None, None, "not a maze in any format"),
    ("", None, None, "empty"),
    ("\ufeff \r\n", None, None, "empty"),
]


@pytest.mark.parametrize(("text", "line", "column", "cause"), FAULTS, ids=lambda x: str(x)[:30])
def test_a_fault_is_named_with_its_place(text, line, column, cause):
    with pytest.raises(MazeError, match=cause) as caught:
        mazekit.parse(text)
    assert (caught.value.line, caught.value.column) == (line, column)


def test_a_start_in_a_wall_is_placed_in_the_file(tmp_path):
    file = tmp_path / "level.txt"
    file.write_text("Title\n  #####\n  #S X#\n  #####")
    with pytest.raises(MazeError) as caught:
        mazekit.load(file, start=(1, 0))
    assert str(caught.value) == f"{file}, line 3, column 3: the start 1,0 is in a wall"


def test_a_start_can_be_given_where_the_file_has_none():
    assert mazekit.parse("#####\n#  X#\n#####", start=(1, 2)).start == (1, 2)


def test_a_named_format_is_not_second_guessed():
    with pytest.raises(MazeError, match="unknown character '#'"):
        mazekit.parse(CLEAN["goal"], "bricks")
    with pytest.raises(MazeError, match="unknown format 'jpeg'"):
        mazekit.parse(CLEAN["goal"], "jpeg")


@pytest.mark.compiled
def test_a_grid_past_the_limit_is_refused():
    with pytest.raises(MazeError, match="8193x8193 maze is too large"):
        mazekit.parse(("#" * 8193 + "\n") * 8193)


def test_a_huge_file_is_refused_unread(tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(2**36)
    with pytest.raises(MazeError, match="too large: the limit is 320 MiB"):
        mazekit.load(tmp_path / "huge")


@pytest.mark.slow
@pytest.mark.parametrize("format", CLEAN)
def test_one_stray_character_anywhere_in_the_grid_is_found(format):
    lines = CLEAN[format].splitlines()
    for line in range(len(lines) - 7, len(lines)):
        for column in range(len(lines[line])):
            for stray in "?q:":
                typo = lines[line][:column] + stray + lines[line][column + 1 :]
                with pytest.raises(MazeError, match="unknown character") as caught:
                    mazekit.parse("\n".join([*lines[:line], typo, *lines[line + 1 :]]))
                assert (caught.value.line, caught.value.column) == (line + 1, column + 1)
