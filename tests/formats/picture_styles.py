"""Draws a maze in the styles that people's pictures have."""

import io
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

import mazekit
from mazekit import Maze

GREEN, RED, BLUE = (0, 170, 0), (230, 20, 20), (20, 40, 240)
COLOURS = [  # of wall and floor
    *[("black", "white")] * 4,
    ((60, 60, 60), (240, 240, 225)),
    ((175, 175, 175), "white"),
    ((90, 40, 120), (255, 250, 200)),
    ("white", "black"),
    ((220, 220, 220), (45, 45, 45)),
]


class Style(NamedTuple):
    wall: int = 2  # pixels
    corridor: int = 14
    colours: tuple = COLOURS[0]
    margin: int = 0
    marks: tuple = ()  # the colours of the start and the goal
    route: tuple | None = None
    grid_lines: tuple | None = None
    caption: bool = False
    frame: bool = False
    scale: float = 1
    resampling: str = "BICUBIC"
    quality: int | None = None  # of a JPEG


def random_style(rng, has_gaps):
    wall = rng.choice([1, 1, 2, 2, 3, 4, 6, 10])
    corridor = rng.choice([wall, max(2 * wall, 4), rng.randint(wall + 5, 30)])
    is_large = wall + corridor >= 10
    return Style(
        wall,
        corridor,
        rng.choice(COLOURS),
        margin=rng.choice([0, rng.randint(1, 40)]),
        marks=() if has_gaps else rng.choice([(GREEN, RED), (GREEN, BLUE), (RED, BLUE)]),
        route=(255, 150, 0) if is_large and rng.random() < 0.2 else None,
        grid_lines=(215, 215, 215) if is_large and rng.random() < 0.15 else None,
        caption=rng.random() < 0.2,
        frame=rng.random() < 0.1,
        scale=rng.choice([1, rng.uniform(0.75 if is_large and wall > 1 else 1.5, 2.5)]),
        resampling=rng.choice(["NEAREST", "BILINEAR", "LANCZOS"]),
        quality=rng.choice([None, None, rng.randint(50, 95)]) if is_large else None,
    )


def random_maze(rng, has_gaps, most_rooms=12):
    """Make a maze of rooms, perhaps with loops, whose ends are two rooms or two gaps."""
    rows, cols = (2 * rng.randint(4, most_rooms) + 1 for _ in range(2))
    maze = mazekit.generate(rows, cols, seed=rng.randrange(10**6))
    is_open = [[maze.is_open((row, col)) for col in range(cols)] for row in range(rows)]
    for _ in range(rng.choice([0, 0, 3])):
        is_open[rng.randrange(1, rows - 1, 2)][rng.randrange(2, cols - 1, 2)] = True
    places = [(row, col) for row in range(1, rows, 2) for col in range(1, cols, 2)]
    if has_gaps:
        places = [(row, col) for row in (0, rows - 1) for col in range(1, cols, 2)]
        places += [(row, col) for row in range(1, rows, 2) for col in (0, cols - 1)]
    ends = sorted(rng.sample(places, 2))
    while abs(ends[0][0] - ends[1][0]) + abs(ends[0][1] - ends[1][1]) < 6:
        ends = sorted(rng.sample(places, 2))
    for row, col in ends:
        is_open[row][col] = True
    return Maze.from_array(is_open, *ends)


def picture_of(maze, style):
    ink, paper = style.colours

    def edge(index):
        return (index + 1) // 2 * style.wall + index // 2 * style.corridor

    def box(row, col, inset=0):
        return edge(col) + inset, edge(row) + inset, *(edge(n + 1) - 1 - inset for n in (col, row))

    image = Image.new("RGB", (edge(maze.cols), edge(maze.rows)), paper)
    pen = ImageDraw.Draw(image)
    cells = [(row, col) for row in range(maze.rows) for col in range(maze.cols)]
    if style.grid_lines and paper == "white":
        for row, col in (cell for cell in cells if 0 in (cell[0] % 2, cell[1] % 2)):
            left, top, right, bottom = box(row, col)
            pen.line(
                (left, top, right, top) if row % 2 == 0 else (left, top, left, bottom),
                style.grid_lines,
            )
    if style.route:
        boxes = (box(*cell) for cell in mazekit.shortest_path(maze))
        centres = [((left + right) / 2, (top + bottom) / 2) for left, top, right, bottom in boxes]
        pen.line(centres, style.route, max(style.corridor // 4, 1))
    for cell in cells:
        if not maze.is_open(cell):
            pen.rectangle(box(*cell), ink)
    for cell, colour in zip((maze.start, maze.goal), style.marks, strict=False):
        shape = pen.ellipse if style.corridor > 9 else pen.rectangle
        shape(box(*cell, inset=style.corridor // 8), colour)
    return _saved(_on_a_page(image, style), style)


def _on_a_page(image, style):
    ink, paper = style.colours
    image = ImageOps.expand(image, style.margin, paper)
    if style.frame:
        image = ImageOps.expand(ImageOps.expand(ImageOps.expand(image, 5, paper), 1, ink), 9, paper)
    if style.caption:
        image = ImageOps.expand(image, (0, 24, 0, 0), paper)
        ImageDraw.Draw(image).text((4, 4), "Maze 7, by Student A", ink)
    return image


def _saved(image, style):
    size = round(image.width * style.scale), round(image.height * style.scale)
    image, file = image.resize(size, Image.Resampling[style.resampling]), io.BytesIO()
    image.save(file, "JPEG" if style.quality else "PNG", quality=style.quality)
    return file.getvalue()
