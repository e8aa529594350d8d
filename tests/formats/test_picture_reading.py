"""Finding the maze in a picture: the exact maze, or a refusal whose options work."""

import csv
import io
import random
import re
import shlex

import pytest
from PIL import Image, ImageDraw, ImageOps

import mazekit
from mazekit import Maze, MazeError
from mazekit.errors import AmbiguousReadingError
from mazekit.formats.pictures import screenshot
from mazekit.formats.reader import read
from mazekit.render.palette import STYLES as DRAWN
from mazekit.render.palette import CellKind, rgb
from tests.formats.picture_styles import (
    BLUE,
    GREEN,
    RED,
    Style,
    picture_of,
    random_maze,
    random_style,
)
from tests.formats.samples import drawn
from tests.formats.test_images import painted, saved
from tests.helpers import run

pytestmark = pytest.mark.compiled

CLOSED, OPEN = (random_maze(random.Random(4), has_gaps) for has_gaps in (False, True))
MARKERS = (GREEN, RED)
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


def opened(data):
    return Image.open(io.BytesIO(data))


def length_of(maze):
    route = mazekit.shortest_path(maze)
    return route.length if route else None


def offered(data, **ends):
    """Give the maze of each reading that a refusal offers."""
    with pytest.raises(AmbiguousReadingError) as caught:
        mazekit.parse(data, **ends)
    assert caught.value.readings
    return [mazekit.parse(data, **ends, **options) for _, options in caught.value.readings]


def assert_same_length_or_refused(data, maze):
    try:
        found = mazekit.parse(data)
    except AmbiguousReadingError:
        assert offered(data)
        return False
    if found.start and found.goals:  # a margin of whole cells is kept, and moves the cells
        assert length_of(found) == length_of(maze)
    else:  # the maze's own cells, or else the picture's pixels, but no part and no negative
        is_pixels = (found.cols, found.rows) == opened(data).size
        assert is_pixels or found.replace(start=maze.start, goals=maze.goals) == maze
    return found == maze


@pytest.mark.parametrize("name", STYLES)
def test_each_style_with_gaps_and_with_markers(name):
    assert mazekit.parse(picture_of(OPEN, STYLES[name])) == OPEN
    assert mazekit.parse(picture_of(CLOSED, STYLES[name]._replace(marks=MARKERS))) == CLOSED


def test_a_random_style_is_read_or_refused_with_options_that_work():
    exact = 0
    for seed in range(30):
        rng = random.Random(seed)
        maze = random_maze(rng, has_gaps := rng.random() < 0.5)
        exact += assert_same_length_or_refused(picture_of(maze, random_style(rng, has_gaps)), maze)
    assert exact >= 27


@pytest.mark.parametrize("has_route", [False, True])
@pytest.mark.parametrize("has_border", [False, True])
@pytest.mark.parametrize("shades", [("black", "white"), ("white", "black")])
def test_either_shade_may_be_wall(shades, has_border, has_route):
    for seed in range(12):
        maze = random_maze(random.Random(seed), has_gaps=False)
        image = opened(
            picture_of(maze, Style(1, 1, shades, 0, MARKERS, BLUE if has_route else None))
        )
        image = image if has_border else ImageOps.crop(image, 1)
        assert assert_same_length_or_refused(saved(image), maze) == has_border


@pytest.mark.parametrize(("marks", "is_first"), [((RED, BLUE), True), ((RED, GREEN), False)])
@pytest.mark.parametrize("style", [Style(), Style(wall=1, corridor=1)])
def test_green_starts_or_else_the_first(style, marks, is_first):
    maze = mazekit.parse(picture_of(CLOSED, style._replace(marks=marks)))
    assert (maze.start, maze.goal) == (CLOSED.start, CLOSED.goal)[:: 1 if is_first else -1]


def test_a_legend_names_the_colours():
    data = picture_of(CLOSED, Style(marks=MARKERS))
    assert mazekit.parse(data, legend={"wall": "black"}) == CLOSED
    for legend in ("wall=X", "wall=rest", "wall=black start=red"):
        with pytest.raises(MazeError, match="takes colours"):
            mazekit.parse(data, legend=legend)


def test_ends_do_not_change_the_format():
    data = picture_of(CLOSED, Style(wall=1, corridor=9))
    reading = read(data, None, CLOSED.start, CLOSED.goal)
    assert (reading.format, reading.maze) == (read(data, None, None, None).format, CLOSED)
    assert mazekit.parse(data, "image").cols == opened(data).width


def test_ends_beyond_a_drawings_cells_are_pixels():
    data = picture_of(CLOSED, Style(wall=1, corridor=9))
    ends = {"start": (25, 25), "goal": (55, 65)}
    assert mazekit.parse(data, **ends) == mazekit.parse(data, "image", **ends)
    assert [maze.cols for maze in offered(data, start=(5, 5), goal=(55, 65))] == [
        opened(data).width
    ]


def test_pale_walls_hold_beside_dark_posts():
    image = painted(CLOSED, wall=160)
    for row in range(0, CLOSED.rows, 2):
        for col in range(0, CLOSED.cols, 2):
            image.putpixel((col, row), 90)
    assert mazekit.parse(saved(image), start=CLOSED.start, goal=CLOSED.goal) == CLOSED


@pytest.mark.parametrize("colour", [(215, 215, 215), "black"])
def test_blocks_with_grid_lines(colour):
    image = opened(picture_of(CLOSED, Style(12, 12, ((70, 70, 70), "white"), marks=MARKERS)))
    pen = ImageDraw.Draw(image)
    for place in range(0, max(image.size), 12):
        pen.line((place, 0, place, image.height), colour)
        pen.line((0, place, image.width, place), colour)
    assert mazekit.parse(saved(image)) == CLOSED


@pytest.mark.parametrize(("offset", "colour"), [(9, "black"), (0, (0, 0, 220)), (0, (170,) * 3)])
def test_no_route_goes_through_a_wall_that_is_off_the_grid_or_of_another_colour(offset, colour):
    maze = mazekit.generate(15, 15, seed=3)
    image = opened(picture_of(maze, Style(wall=2, corridor=28, marks=MARKERS)))
    row, col = next(cell for cell in list(mazekit.shortest_path(maze))[4:] if cell.col % 2 == 0)
    x, y = col // 2 * 30 + offset, row // 2 * 30
    ImageDraw.Draw(image).rectangle((x, y + 2, x + 1, y + 29), colour)
    assert offered(saved(image))


def test_a_part_of_a_picture_is_not_taken_for_the_maze():
    image = opened(picture_of(mazekit.generate(41, 41, seed=1), Style(wall=1, corridor=11)))
    pen, rng = ImageDraw.Draw(image), random.Random(1)
    for _ in range(40):  # strokes that no lattice matches
        x, y = rng.randrange(230), rng.randrange(230)
        pen.line((x, y, x + 20, y + 13), "black")
    image = ImageOps.expand(image, (0, 0, 90, 0), "white")
    image.paste(
        opened(picture_of(mazekit.generate(9, 9, seed=1), Style(8, 8, (RED, "white")))), (250, 9)
    )
    maze = mazekit.parse(saved(image))
    assert (maze.cols, maze.rows) == image.size


@pytest.mark.parametrize("seed", [46, 100, 186, 360])
def test_tiny_blurred_cells_are_not_cropped_or_inverted(seed):
    rng = random.Random(seed)
    maze = random_maze(rng, has_gaps := rng.random() < 0.5)
    assert_same_length_or_refused(picture_of(maze, random_style(rng, has_gaps)), maze)


def test_light_lines_with_no_ends_are_not_taken_for_corridors():
    image = Image.new("RGB", (200, 200), "black")
    for inset in range(10, 90, 20):
        ImageDraw.Draw(image).arc((inset, inset, 199 - inset, 199 - inset), 10, 350, "white", 3)
    assert {maze.is_open((0, 0)) for maze in offered(saved(image))} == {False, True}


def test_no_route_goes_round_the_outside():
    maze = mazekit.generate(15, 15, seed=2)
    maze = maze.replace(floor=[(1, 0), (3, 14)], start=(1, 0), goals=[(3, 14)])
    data = saved(ImageOps.expand(painted(maze), 2, 255))
    assert length_of(mazekit.parse(data, start=(3, 1), goal=(5, 17))) == length_of(maze) + 2 > 26
    assert length_of(mazekit.parse(data)) == length_of(maze)


def test_a_round_maze_stays_in_pixels_and_routes_stay_inside_it():
    image = Image.new("RGB", (200, 200), "white")
    pen = ImageDraw.Draw(image)
    for inset, arcs in ((10, [(275, 85), (95, 265)]), (35, [(95, 85)]), (60, [(275, 265)])):
        for arc in arcs:
            pen.arc((inset, inset, 199 - inset, 199 - inset), *arc, "black", 3)
    for y, colour in ((3, GREEN), (191, RED)):
        pen.rectangle((97, y, 102, y + 5), colour)
    route = mazekit.shortest_path(mazekit.parse(saved(image)))
    assert all((row - 100) ** 2 + (col - 100) ** 2 < 96**2 for row, col in route)
    with pytest.raises(AmbiguousReadingError, match="no even grid"):
        mazekit.parse(saved(image), "drawing")


def a_map(floor="white"):
    image = Image.new("RGB", (121, 90), floor)
    pen = ImageDraw.Draw(image)
    pen.rectangle((20, 10, 45, 50), "black")
    pen.ellipse((70, 30, 100, 70), (200, 0, 0))
    return image, pen


@pytest.mark.parametrize("floor", ["white", (90, 110, 190)])
def test_a_map_keeps_its_pixels_and_its_floor_is_where_the_ends_stand(floor):
    maze = mazekit.parse(saved(a_map(floor)[0]), start=(1, 1), goal=(80, 110))
    assert (maze.rows, maze.cols) == (90, 121)
    assert [maze.is_open(cell) for cell in ((30, 30), (50, 85), (80, 10))] == [False, False, True]


def test_no_route_because_of_a_guessed_colour_is_a_refusal():
    image, pen = a_map()
    pen.rectangle((55, 0, 62, 89), (0, 0, 200))
    mazes = offered(saved(image), start=(1, 1), goal=(80, 110))
    assert {length_of(maze) for maze in mazes} == {None, 188}
    pen.rectangle((55, 0, 120, 89), "white")
    pen.rectangle((55, 0, 62, 89), "black")
    assert length_of(mazekit.parse(saved(image), start=(1, 1), goal=(80, 110))) is None


def test_the_grey_of_a_ros_map_is_wall():
    image = Image.new("L", (91, 70), 254)
    ImageDraw.Draw(image).rectangle((40, 0, 44, 69), 205)
    ImageDraw.Draw(image).rectangle((10, 10, 14, 30), 0)
    data, ends = saved(image, "PPM"), {"start": (1, 1), "goal": (1, 80)}
    with pytest.warns(UserWarning, match="'wall=black floor=white,#cdcdcd' makes it floor"):
        assert length_of(mazekit.parse(data, **ends)) is None
    legend = {"wall": "black", "floor": ["white", "#cdcdcd"]}
    assert length_of(mazekit.parse(data, legend=legend, **ends)) == 79


def test_the_length_between_wide_markers_is_the_shortest():
    image = painted(mazekit.generate(31, 31, seed=5)).convert("RGB")
    ImageDraw.Draw(image).rectangle((3, 3, 6, 6), GREEN)
    ImageDraw.Draw(image).rectangle((23, 23, 26, 26), RED)
    maze = mazekit.parse(saved(image))
    assert set(maze.goals) == {(row, col) for row in range(23, 27) for col in range(23, 27)}
    lengths = [length_of(maze.replace(start=(r, c))) for r in range(3, 7) for c in range(3, 7)]
    assert length_of(maze) == min(lengths) < max(lengths)


def test_the_length_between_wide_side_gaps_is_the_shortest():
    image = Image.new("L", (13, 11), 255)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 12, 10), outline=0)
    pen.line((0, 1, 0, 3), 255)
    pen.line((12, 7, 12, 9), 255)
    assert length_of(mazekit.parse(saved(image))) == 12 + 4


def own_picture(seed, path):
    """Draw a maze of rooms or of scattered walls, in any style, and give the maze."""
    rng = random.Random(seed)
    rows, cols = (2 * rng.randint(2, 12) + 1 for _ in range(2))
    maze = mazekit.generate(rows, cols, seed=seed)
    if seed % 3 == 0:
        is_open = [[rng.random() > 0.25 or r == c for c in range(cols)] for r in range(rows)]
        maze = Maze.from_array(is_open, (0, 0), (4, 4))
    solve = rng.choice([mazekit.shortest_path, mazekit.distances, mazekit.chokepoints, None])
    result = (solve and solve(maze)) or maze
    mazekit.draw(result, path, walls=("thick", "thin")[seed % 2], legend=rng.random() < 0.6)
    return maze


@pytest.mark.parametrize("seed", range(8))
def test_our_own_picture_opens_again_and_so_does_a_screenshot(seed, tmp_path):
    maze = own_picture(seed, path := tmp_path / "maze.png")
    assert mazekit.load(path) == maze
    image = opened(path.read_bytes()).convert("RGB")
    image = ImageOps.scale(image, (0.5, 0.73, 1)[seed % 3], Image.Resampling.LANCZOS)
    assert mazekit.parse(saved(ImageOps.expand(image, 17, "#222"), "BMP")) == maze


@pytest.mark.slow
@pytest.mark.parametrize("size", [(301, 21), (801, 129)])
def test_a_screenshot_whose_icons_hide_cells_is_refused(size, tmp_path):
    maze = mazekit.generate(*size, seed=1)
    mazekit.draw(maze, path := tmp_path / "maze.png")
    assert mazekit.load(path) == maze
    with pytest.raises(MazeError, match="too small or hidden"):
        mazekit.parse(saved(opened(path.read_bytes()), "BMP"))


def test_the_reader_knows_the_colours_that_we_draw_with():
    kinds = (
        CellKind.START,
        CellKind.GOAL,
        CellKind.WALL,
        CellKind.FADED_WALL,
        CellKind.UNSEEN_WALL,
    )
    known = [screenshot.START, screenshot.GOAL, *screenshot.WALLS]
    assert [tuple(rgb(DRAWN[kind].colour)) for kind in kinds] == known


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["mazes", "reading"])
def test_the_pictures_that_once_failed(data, folder):
    with open(data / "failing" / folder / "index.tsv", encoding="utf-8") as index:
        rows = [row for row in csv.reader(index, delimiter="\t") if row[0][-3:] in ("png", "pgm")]
    assert rows
    for name, options, answer, *_ in rows:
        status, out, _ = run("solve", data / "failing" / folder / name, *shlex.split(options))
        if length := re.search("(?:length|about) ([0-9]+)", answer):
            assert f"Length: {length[1]}\n" in out, name
        else:
            assert status == (2 if "refusal" in answer else 1), name


@pytest.mark.parametrize("side", [5, 301])
def test_markers_of_one_pixel_are_the_ends_at_any_size(side):
    maze = mazekit.generate(side, side, seed=1)
    picture = Image.new("RGB", (side, side))
    picture.putdata([(255,) * 3 if is_open else (0,) * 3 for is_open in maze.__array__().flat])
    picture.putpixel(maze.start[::-1], (0, 255, 0))
    picture.putpixel(maze.goal[::-1], (255, 0, 0))
    assert mazekit.parse(saved(picture)) == maze


def cells_of(maze, wall, floor, size=12, painted_cells=()):
    """Draw each cell as a block, with black lines between them and markers on the ends."""
    image = Image.new("RGB", (maze.cols * size, maze.rows * size))
    colours = {**dict(painted_cells), maze.start: GREEN, maze.goal: RED}
    for row in range(maze.rows):
        for col in range(maze.cols):
            colour = colours.get((row, col), floor if maze.is_open((row, col)) else wall)
            x, y = col * size, row * size
            ImageDraw.Draw(image).rectangle((x + 1, y + 1, x + size - 2, y + size - 2), colour)
    return saved(image)


def test_dark_grey_walls_between_black_lines_are_not_floor():
    maze = drawn("####S####", "####    #", "####### #", "#       #", "# #######", "#X#######")
    assert mazekit.parse(cells_of(maze, (40, 40, 40), (220, 235, 113), size=30)) == maze


def test_pale_walls_hold_beside_markers():
    style = Style(8, 8, ((211, 211, 211), "white"), marks=MARKERS)
    assert mazekit.parse(picture_of(CLOSED, style)) == CLOSED


def test_markers_keep_an_empty_room_at_its_size():
    image = Image.new("RGB", (10, 10), "white")
    image.putpixel((0, 0), GREEN)
    image.putpixel((9, 9), RED)
    assert length_of(mazekit.parse(saved(image))) == 18


def test_a_frame_across_the_gaps_is_no_wall():
    image = opened(picture_of(OPEN, Style(16, 16)))
    ImageDraw.Draw(image).rectangle((0, 0, image.width - 1, image.height - 1), outline="black")
    assert mazekit.parse(saved(ImageOps.expand(image, 41, "white"))) == OPEN


def test_a_light_maze_with_no_route_is_not_solved_through_its_walls():
    blocked = CLOSED.replace(walls=[list(mazekit.shortest_path(CLOSED))[1]])
    data = picture_of(blocked, Style(8, 8, ("white", "black"), marks=MARKERS))
    assert offered(data)[0] == blocked


def test_cells_that_a_search_has_painted_are_not_the_only_floor():
    rows = ["S#-X..", "---#..", "o#oo..", "ooo..#", "o#...#", "o#..#."]
    rows += ["#...#.", "...#..", "#...#."]
    paints = {"-": (220, 235, 113), "o": (212, 97, 85)}
    cells = [
        ((r, c), paints[s]) for r, row in enumerate(rows) for c, s in enumerate(row) if s in paints
    ]
    maze = drawn(*(re.sub("[-o.]", " ", row) for row in rows))
    data = cells_of(maze, (40, 40, 40), (237, 240, 252), 50, cells)
    assert offered(data)[0] == maze


def test_with_no_outer_wall_a_second_colour_on_the_route_may_be_wall():
    rows = ["..~#..", "#~#~S.", ".#~...", "..#~..", ".#~.##", "..#.#X", ".....~"]
    colours = {".": (255,) * 3, "#": (160,) * 3, "~": (30, 90, 220), "S": GREEN, "X": RED}
    picture = Image.new("RGB", (6, 7))
    picture.putdata([colours[symbol] for symbol in "".join(rows)])
    assert {*map(length_of, offered(saved(picture)))} == {9, None}
