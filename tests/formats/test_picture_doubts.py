"""Pictures that could be read in more than one way."""

import random

import pytest
from PIL import Image, ImageDraw

import mazekit
from mazekit import Maze, MazeError
from mazekit.formats.wide_ends import nearest_start
from mazekit.grid import Cell
from mazekit.maze import grid_of
from tests.formats.picture_styles import (
    BLUE,
    GREEN,
    RED,
    Style,
    picture_of,
    random_maze,
    random_style,
)
from tests.formats.test_drawings import CLOSED, MARKS, OPEN, as_commands_read, opened
from tests.formats.test_images import saved


def in_tiles(maze, wall, floor, has_route=False):
    """Draw a pixel for each tile, with the ends marked."""
    image = Image.new("RGB", (maze.cols, maze.rows), wall)
    cells = ((row, col) for row in range(maze.rows) for col in range(maze.cols))
    colours = {cell: floor for cell in cells if maze.is_open(cell)}
    colours |= dict.fromkeys(mazekit.shortest_path(maze) if has_route else (), BLUE)
    for (row, col), colour in (colours | {maze.start: GREEN, maze.goal: RED}).items():
        ImageDraw.Draw(image).point((col, row), colour)
    return image


def without_border(image):
    return image.crop((1, 1, image.width - 1, image.height - 1))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("has_route", [False, True])
@pytest.mark.parametrize("has_border", [False, True])
@pytest.mark.parametrize("shades", [("black", "white"), ("white", "black")])
def test_either_shade_may_be_wall(shades, has_border, has_route, seed):
    maze = random_maze(random.Random(seed), has_gaps=False)
    image = in_tiles(maze, *shades, has_route)
    read = as_commands_read(saved(image if has_border else without_border(image))).maze
    if has_border or read.start:  # with no border it may be refused
        assert mazekit.shortest_path(read).length == mazekit.shortest_path(maze).length


def test_light_walls_give_a_warning_and_the_format_image_keeps_dark_ones():
    maze = mazekit.generate(41, 41, seed=1).replace(start=(1, 1), goals=[(39, 39)])
    data = saved(without_border(in_tiles(maze, "white", "black", has_route=True)))
    with pytest.warns(UserWarning, match="light is read as wall|with light walls"):
        assert not mazekit.parse(data).is_open((1, 1))
    assert mazekit.parse(data, "image").is_open((1, 1))


def test_marks_are_no_ends_if_either_shade_may_be_wall():
    image = Image.new("RGB", (31, 31), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 14, 30), "black")
    pen.point((15, 3), GREEN)
    pen.point((15, 24), RED)
    with pytest.warns(UserWarning, match="either shade may be wall"):
        assert mazekit.parse(saved(image)).start is None
    with pytest.warns(UserWarning, match="lengths are in pixels"):
        assert mazekit.parse(saved(image), "image").start == (3, 15)


def test_the_length_between_wide_marks_is_the_shortest():
    maze = mazekit.generate(31, 31, seed=5)
    image = in_tiles(maze.replace(start=(3, 3), goals=[(25, 25)]), "black", "white")
    ImageDraw.Draw(image).rectangle((3, 3, 6, 6), GREEN)
    ImageDraw.Draw(image).rectangle((23, 23, 26, 26), RED)
    read = mazekit.parse(saved(image))
    assert set(read.goals) == {(row, col) for row in range(23, 27) for col in range(23, 27)}
    starts = [(row, col) for row in range(3, 7) for col in range(3, 7)]
    lengths = [mazekit.shortest_path(read.replace(start=start)).length for start in starts]
    assert mazekit.shortest_path(read).length == min(lengths) < max(lengths)


def test_a_small_maze_with_no_upright_walls_keeps_its_columns():
    rows = ["#########", "#       #", "####### #", "#       #", "# #######"]
    is_open = [[char == " " for char in row] for row in [*rows, *rows[1:4], rows[0]]]
    maze = Maze.from_array(is_open, (3, 5), (7, 3))
    style = Style(6, 12, ((175, 175, 175), "white"), marks=MARKS, scale=0.76, resampling="BILINEAR")
    assert as_commands_read(picture_of(maze, style)).maze == maze


@pytest.mark.parametrize("seed", [9003, 9097, 11083])
def test_a_flawed_first_grid_gives_way_only_to_a_flawless_one(seed):
    rng = random.Random(seed)
    maze = random_maze(rng, has_gaps := rng.random() < 0.5)
    assert as_commands_read(picture_of(maze, random_style(rng, has_gaps))).maze == maze


def test_rooms_that_do_not_match_the_picture_are_refused():
    image = opened(picture_of(OPEN, Style(wall=2, corridor=28)))
    rng = random.Random(1)
    for x in range(8, image.width - 8, 30):  # obstacles in the rooms, which no tile accounts for
        for y in range(8, image.height - 8, 30):
            left, top = x + rng.randrange(12), y + rng.randrange(12)
            ImageDraw.Draw(image).rectangle((left, top, left + 5, top + 5), "black")
    with pytest.raises(MazeError, match="the format image reads it in pixels"):
        mazekit.parse(saved(image), "drawing")


def test_coloured_obstacles_are_wall_on_a_map_with_many_black_ones():
    image = Image.new("RGB", (150, 120), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 149, 119), outline="black")
    for x, y in ((10, 10), (60, 15), (110, 10), (15, 80), (105, 75)):
        pen.rectangle((x, y, x + 25, y + 30), "black")
    pen.ellipse((55, 60, 90, 100), (0, 0, 200))
    assert not mazekit.parse(saved(image)).is_open((80, 72))


@pytest.mark.parametrize(("maze", "marks"), [(OPEN, ()), (CLOSED, MARKS), (CLOSED, ())])
def test_load_warns_whenever_it_detects_a_drawing(maze, marks, tmp_path):
    (path := tmp_path / "maze.png").write_bytes(picture_of(maze, Style(marks=marks)))
    with pytest.warns(UserWarning, match="read as a drawing.*in pixels"):
        assert mazekit.load(path).cols == maze.cols
    assert mazekit.load(path, "drawing").cols == maze.cols  # any warning would be an error


def test_a_wide_start_is_taken_at_the_cell_nearest_to_a_goal():
    grid = grid_of(Maze.from_array([[True] * 3] * 3))
    starts = [Cell(row, 0) for row in range(3)]
    assert nearest_start(grid, starts, [Cell(2, 2)]) == (2, 0)
    assert nearest_start(grid, starts, [Cell(9, 9)]) == (1, 0)  # with no route, the middle


def test_blocks_of_uneven_size_with_a_route_and_dead_ends_in_colour():
    rows = [
        "#g######",
        "#g  #  #",
        "#ggg#  #",
        "#r#gggg#",
        "#r####g#",
        "#rr#  g#",
        "#rr#  gg",
        "########",
    ]
    colours = {"#": (0, 0, 0), " ": (255, 255, 255), "g": (0, 255, 0), "r": (255, 0, 0)}
    image = Image.frombytes(
        "RGB", (8, 8), bytes(n for char in "".join(rows) for n in colours[char])
    )
    data = saved(image.transpose(Image.Transpose.TRANSPOSE).resize((203, 203), 0))
    assert mazekit.shortest_path(as_commands_read(data).maze).length == 12


def test_the_length_between_wide_side_gaps_is_the_shortest():
    image = Image.new("L", (13, 11), 255)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 12, 10), outline=0)
    pen.line((0, 1, 0, 3), 255)
    pen.line((12, 7, 12, 9), 255)
    assert mazekit.shortest_path(as_commands_read(saved(image)).maze).length == 12 + 4
