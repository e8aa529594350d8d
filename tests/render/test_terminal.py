import io
import re

import pytest
from rich import console

import mazekit
from mazekit import Maze
from mazekit.render.terminal import Screen, lines, screen_of
from tests.helpers import EXAMPLES
from tests.render.scenes import OVERLAYS, scene_of, slant_route

CODE = re.compile(r"\x1b\[[\d;]*m")


def drawn(overlay, maze, **screen):
    return list(lines(OVERLAYS[overlay](maze), Screen(**screen)))


def test_a_plain_maze():
    assert drawn("none", mazekit.parse("######\n#p3.m#\n######")) == [
        "3 x 6 maze",
        "############",
        "##S $3  m ##",
        "############",
        "S start   m monster   $n treasure   ## wall",
    ]


def test_plain_distances_are_exact_where_they_fit_and_tenths_where_not():
    maze = Maze.from_array([[1] * 21], (0, 0))
    assert drawn("distances", maze)[2].split() == ["S", *map(str, range(1, 21))]
    *_, row, _, scale = drawn("distances", maze, width=50)
    assert row == "S  0 0 1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9"
    assert scale == "Digits: steps, in tenths of the greatest, 20"


def test_a_diagonal_route():
    room = Maze.from_array([[1] * 4] * 3)
    scene = scene_of(slant_route(room, (0, 0), (0, 1), (1, 2), (2, 1)))
    assert list(lines(scene, Screen()))[2:5] == ["S **", "    **", "  X"]


@pytest.mark.parametrize("overlay", OVERLAYS)
@pytest.mark.parametrize(("colours", "kind"), [(256, "5"), (2**24, "2")])
def test_colour_has_square_tiles_and_never_leaks(overlay, colours, kind):
    maze = mazekit.load(EXAMPLES / ("dungeon.txt" if overlay == "monster" else "labyrinth.txt"))
    output = drawn(overlay, maze, colours=colours)
    rows = [line for line in output if line.startswith("\x1b")][: maze.rows]
    assert [len(CODE.sub("", row)) for row in rows] == [2 * maze.cols] * maze.rows
    assert all(CODE.findall(line)[-1] == "\x1b[0m" for line in output if "\x1b" in line)
    assert set(re.findall(r"\[[34]8;(\d)", "".join(output))) == {kind}


@pytest.mark.parametrize("overlay", ["none", "route", "distances", "explore"])
@pytest.mark.parametrize("cols", [41, 80, 81, 301])
def test_a_wide_maze_shrinks_to_the_screen_and_keeps_its_ends(overlay, cols):
    output = drawn(overlay, mazekit.generate(9, cols, seed=1), colours=2**24)
    assert max(len(CODE.sub("", line)) for line in output) <= 80
    dots = "".join(CODE.sub("", line) for line in output if "▀" in line)
    assert dots.replace("▀", "") == "SX"
    assert output[-1].startswith("Each dot") == (cols > 80)


def test_a_legacy_windows_console_gets_no_colour(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert screen_of(Terminal()).colours
    monkeypatch.setattr(console, "detect_legacy_windows", lambda: True)
    assert not screen_of(Terminal()).colours
