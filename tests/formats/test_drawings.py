"""Pictures as people draw them: thin walls, marks, margins and noise."""

import csv
import io
import random

import pytest
from PIL import Image, ImageDraw, ImageOps

import mazekit
from mazekit import MazeError
from mazekit.formats.reader import read
from tests.formats.picture_styles import (
    BLUE,
    GREEN,
    RED,
    Style,
    picture_of,
    random_maze,
    random_style,
)
from tests.formats.test_images import painted, saved
from tests.helpers import run

CLOSED, OPEN = (random_maze(random.Random(4), has_gaps) for has_gaps in (False, True))
MARKS = (GREEN, RED)
pytestmark = pytest.mark.filterwarnings("ignore:read as a drawing")
STYLES = {
    "thin walls": Style(wall=1),
    "blocks": Style(wall=6, corridor=6),
    "margin": Style(margin=17),
    "caption": Style(margin=5, caption=True),
    "frame": Style(margin=9, frame=True),
    "pale walls": Style(colours=((175, 175, 175), "white")),
    "light walls": Style(colours=("white", "black"), margin=8),
    "coloured walls": Style(colours=((90, 40, 120), (255, 250, 200))),
    "grid lines": Style(wall=1, grid_lines=(215, 215, 215)),
    "drawn route": Style(route=(255, 0, 200)),
    "scaled JPEG": Style(wall=3, scale=1.37, quality=60),
}


def as_commands_read(data):
    return read(data, None, None, None, needs_ends=True)


def opened(data):
    return Image.open(io.BytesIO(data))


@pytest.mark.parametrize("name", STYLES)
def test_each_style_with_gaps_and_with_marks(name):
    assert as_commands_read(picture_of(OPEN, STYLES[name])).maze == OPEN
    assert mazekit.parse(picture_of(CLOSED, STYLES[name]._replace(marks=MARKS))) == CLOSED


@pytest.mark.parametrize("seed", range(60))
def test_a_random_style_reads_back_the_same_or_is_refused(seed):
    rng = random.Random(seed)
    maze = random_maze(rng, has_gaps := rng.random() < 0.5)
    reading = as_commands_read(picture_of(maze, random_style(rng, has_gaps)))
    has_ends = reading.maze.start and reading.maze.goals
    is_in_pixels = any("no larger tiles" in warning for warning in reading.parsed.warnings)
    assert reading.maze == maze or not has_ends or is_in_pixels


@pytest.mark.parametrize(("marks", "is_first"), [((RED, BLUE), True), ((RED, GREEN), False)])
@pytest.mark.parametrize("style", [Style(), Style(wall=1, corridor=1)])
def test_green_starts_or_else_the_first(style, marks, is_first):
    maze = mazekit.parse(picture_of(CLOSED, style._replace(marks=marks)))
    assert (maze.start == CLOSED.start, maze.goal == CLOSED.goal) == (is_first, is_first)
    assert {maze.start, maze.goal} == {CLOSED.start, CLOSED.goal}


def test_with_ends_or_the_format_image_cells_are_pixels():
    data = picture_of(CLOSED, Style(wall=1, corridor=9))
    assert mazekit.parse(data, start=(5, 5)).cols == mazekit.parse(data, "image").cols
    assert mazekit.parse(data, "image").cols == opened(data).width
    assert mazekit.parse(data, "drawing", start=CLOSED.start, goal=CLOSED.goal) == CLOSED
    with pytest.warns(UserWarning, match="name the format drawing"):
        assert mazekit.parse(data).cols == CLOSED.cols


def test_pale_walls_hold_beside_dark_posts():
    image = painted(CLOSED, wall=160)
    for row in range(0, CLOSED.rows, 2):
        for col in range(0, CLOSED.cols, 2):
            image.putpixel((col, row), 90)
    assert mazekit.parse(saved(image), start=CLOSED.start, goal=CLOSED.goal) == CLOSED


@pytest.mark.parametrize("colour", [(215, 215, 215), "black"])
def test_blocks_with_grid_lines(colour):
    image = opened(picture_of(CLOSED, Style(12, 12, ((70, 70, 70), "white"), marks=MARKS)))
    pen = ImageDraw.Draw(image)
    for place in range(0, max(image.size), 12):
        pen.line((place, 0, place, image.height), colour)
        pen.line((0, place, image.width, place), colour)
    assert mazekit.parse(saved(image)) == CLOSED


def test_no_route_goes_round_the_outside():
    maze = mazekit.generate(15, 15, seed=2)
    maze = maze.replace(floor=[(1, 0), (3, 14)], start=(1, 0), goals=[(3, 14)])
    data = saved(ImageOps.expand(painted(maze), 2, 255))
    route = mazekit.shortest_path(mazekit.parse(data, start=(3, 1), goal=(5, 17)))
    assert route.length == mazekit.shortest_path(maze).length + 2 > 26


def round_maze():
    """Draw rings whose doors make the way from top to bottom long."""
    image = Image.new("RGB", (200, 200), "white")
    pen = ImageDraw.Draw(image)
    for inset, arcs in ((10, [(275, 85), (95, 265)]), (35, [(95, 85)]), (60, [(275, 265)])):
        for arc in arcs:
            pen.arc((inset, inset, 199 - inset, 199 - inset), *arc, "black", 3)
    return image, pen


def test_a_round_maze_stays_in_pixels_and_routes_stay_inside_it():
    image, pen = round_maze()
    for x, colour in ((3, GREEN), (191, RED)):
        pen.rectangle((97, x, 102, x + 5), colour)
    with pytest.warns(UserWarning, match="lengths are in pixels|dark colours") as caught:
        maze = mazekit.parse(saved(image))
    assert any("in pixels" in str(warning.message) for warning in caught)
    assert all(
        (row - 100) ** 2 + (col - 100) ** 2 < 96**2 for row, col in mazekit.shortest_path(maze)
    )
    assert not all(maze.is_open((row, 0)) for row in range(200))
    with pytest.raises(MazeError, match="no even grid"):
        mazekit.parse(saved(image), "drawing")


def test_a_map_keeps_its_pixels_and_its_coloured_obstacles():
    image = Image.new("RGB", (121, 90), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 120, 89), outline="black")
    pen.rectangle((20, 10, 45, 50), (200, 0, 0))
    pen.ellipse((70, 30, 100, 70), (0, 0, 200))
    maze = mazekit.parse(saved(image))
    assert (maze.rows, maze.cols, maze.start) == (90, 121, None)
    assert [maze.is_open(cell) for cell in ((30, 30), (50, 85), (80, 10))] == [False, False, True]


def test_the_grey_of_a_ros_map_gives_a_warning():
    image = painted(CLOSED, floor=254)
    image.putpixel((1, 1), 205)
    with pytest.warns(UserWarning, match="ROS map"):
        assert mazekit.parse(saved(image, "PPM"), "image").is_open((1, 1))


def test_the_small_failing_pictures(data):
    folder = data / "failing" / "mazes"
    with open(folder / "index.tsv", encoding="utf-8") as index:
        rows = [row for row in csv.reader(index, delimiter="\t") if row[0].endswith(".png")]
    assert rows
    for name, options, answer in rows:
        length = answer.split()[1] if answer.startswith("length") else "285"
        assert f"Length: {length}\n" in run("solve", folder / name, *options.split())[1], name


def test_light_blocks_are_not_read_as_their_negative():
    style = Style(3, 3, ("white", "black"), marks=MARKS, scale=5 / 3, resampling="BILINEAR")
    maze = random_maze(random.Random(178), has_gaps=False)
    assert mazekit.parse(picture_of(maze, style)) == maze
