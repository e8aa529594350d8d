"""Seeded properties of the reader: it is exact or it refuses, and what it suggests works."""

import random
from itertools import product

import pytest

import mazekit
from mazekit import MazeError
from mazekit.errors import AmbiguousReadingError
from mazekit.formats.registry import FORMATS
from tests.formats.samples import SAMPLES, drawn, spelled, walls_of
from tests.formats.test_as_saved import LAYOUTS
from tests.helpers import EXAMPLES

pytestmark = pytest.mark.compiled
ENDS = ["SE", "SG", "AB", "sf", "23", "PT", "?!", "Q$"]
SEPARATORS = ["", "", "", " ", ",", "; ", "\t"]
ROUNDS = 800


def open_ground(rng):
    rows, cols, walls = rng.randint(2, 8), rng.randint(2, 8), rng.choice([0.1, 0.25, 0.4])
    cells = [["#" if rng.random() < walls else " " for _ in range(cols)] for _ in range(rows)]
    for mark, (r, c) in zip("SX", rng.sample([*product(range(rows), range(cols))], 2), strict=True):
        cells[r][c] = mark
    return ["".join(row) for row in cells]


def corridors(rng):
    size = rng.randrange(5, 20, 2), rng.randrange(5, 20, 2)
    maze = mazekit.generate(*size, seed=rng.randrange(9999), loops=rng.choice([0, 0.2]))
    return mazekit.dumps(maze, "goal").splitlines()


def is_same(found, maze):
    """Which of two unusual symbols is the start cannot be known, and changes no length."""
    return walls_of(found) == walls_of(maze) and {found.start, *found.goals} == {
        maze.start,
        maze.goal,
    }


def outcome(text, maze):
    """Give "read", "offered" or "refused", and fail on a wrong maze or an option that fails."""
    try:
        found = mazekit.parse(text)
    except MazeError as error:
        readings = [mazekit.parse(text, **it.options) for it in getattr(error, "readings", ())]
        return "offered" if any(is_same(each, maze) for each in readings) else "refused"
    assert is_same(found, maze), text
    return "read"


@pytest.mark.slow
def test_a_walled_maze_in_any_alphabet_and_surroundings():
    rng, outcomes = random.Random(0), []
    for _ in range(ROUNDS):
        rows = corridors(rng)
        wall = rng.choice("#X*%@1█W+=o0x~H")
        floor = rng.choice([symbol for symbol in " .-_O01#" if symbol != wall])
        above = rng.choice(["", "{} {}\n", "{1},{0}\n", "{}\n{}\n", "Maze 7\n", "# Level\n\n"])
        below = rng.choice(["", "\n", "\nGood luck!\n", "start: 1 1\n"])
        grid = spelled(rows, wall + floor + rng.choice(ENDS), rng.choice(SEPARATORS))
        outcomes.append(outcome(above.format(len(rows), len(rows[0])) + grid + below, drawn(*rows)))
    assert outcomes.count("read") > 0.8 * ROUNDS
    assert outcomes.count("refused") < 0.02 * ROUNDS


def test_a_small_maze_of_any_digits_among_sizes_and_coordinates():
    rng = random.Random(6)
    for _ in range(300):
        size = rng.choice([5, 7]), rng.choice([5, 7])
        rows = mazekit.dumps(mazekit.generate(*size, seed=rng.randrange(999)), "goal").splitlines()
        grid = spelled(rows, "".join(rng.sample("0123456789", 4)), rng.choice([" ", ","]))
        text = f"{size[0]} {size[1]}\n{grid.strip()}\n" + rng.choice(["", "1 0", "1 1\n3 3"])
        assert outcome(text, drawn(*rows)) != "refused"


@pytest.mark.slow
def test_open_ground_in_any_alphabet():
    """With no border, only convention tells wall from floor, so no alphabet here defies it."""
    rng, outcomes = random.Random(1), []
    for _ in range(2 * ROUNDS):
        rows = open_ground(rng)
        symbols = rng.choice("#X*%@1█W+=x~q") + rng.choice(" .-_O0k") + rng.choice(ENDS)
        outcomes.append(outcome(spelled(rows, symbols, rng.choice(SEPARATORS)), drawn(*rows)))
    assert outcomes.count("read") > 0.5 * len(outcomes)
    assert outcomes.count("refused") < 0.1 * len(outcomes)


@pytest.mark.slow
def test_open_ground_under_a_title_or_indented():
    rng, outcomes = random.Random(3), []
    layouts = [LAYOUTS[name] for name in LAYOUTS if "title" in name or "indent" in name]
    for _ in range(ROUNDS):
        rows, symbols = open_ground(rng), rng.choice(["# SX", "# AB", "* SE", "#.SE", "10SG"])
        text = rng.choice(layouts)(spelled(rows, symbols, rng.choice(["", "", ",", "\t"])))
        outcomes.append(outcome(text, drawn(*rows)))
    assert outcomes.count("read") > 0.6 * ROUNDS


@pytest.mark.parametrize("symbols", ["1000", "0111"])
def test_zeros_and_ones_with_a_closed_border_are_never_inverted(symbols):
    rng, read = random.Random(2), 0
    for _ in range(200):
        rows = corridors(rng)
        try:
            found = mazekit.parse(spelled(rows, symbols, rng.choice(SEPARATORS)))
        except AmbiguousReadingError:
            continue
        assert walls_of(found) == walls_of(drawn(*rows)), rows
        read += 1
    assert read > (199 if symbols == "1000" else 120)


def test_obstacles_of_zero_on_a_floor_of_one_are_not_taken_for_corridors():
    rng = random.Random(5)
    for _ in range(300):
        rows, cols = rng.randint(7, 12), rng.randint(7, 12)
        zeros = {*rng.sample(range(rows * cols), rows * cols // 5)}
        lines = (range(row * cols, (row + 1) * cols) for row in range(rows))
        with pytest.raises(AmbiguousReadingError):
            mazekit.parse("\n".join("".join("10"[at in zeros] for at in line) for line in lines))


CLEAN = [text for text, _ in SAMPLES.values()] + [
    *((EXAMPLES / f"{name}.txt").read_text() for name in ("bricks", "goal", "treasure")),
    "3 5\nXXXXX\nXAOBX\nXXXXX\n",
    '{"start": [0, 0], "maze": [[0, 1, 0], [0, 0, 0]]}',
    "┌───┬───┐\n│ S │ E │\n│   ╵   │\n│       │\n└───────┘\n",
]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("clean", CLEAN, ids=lambda text: text[:12])
def test_mangled_text_is_read_or_refused_with_options_that_work(clean):
    rng = random.Random(clean)
    pieces = [*clean, *"\n\n \t=:[]{}-.,9\xb2\u0663\u0130\u017f\u2003\ud800", "\n\n", "9" * 5000]
    for _ in range(ROUNDS // 10):
        text = clean
        for _ in range(rng.randint(1, 4)):
            place, cut = rng.randint(0, len(text)), rng.choice([0, 1, 1, 2, 9, 99])
            added = "".join(rng.choices(pieces, k=rng.randint(0, 2)))
            text = text[:place] + added + text[place + cut :]
        for format in (None, rng.choice(list(FORMATS))):
            try:
                mazekit.parse(text, format)
                continue
            except MazeError as error:
                readings = getattr(error, "readings", None)
            if readings is not None:
                mazes = {mazekit.parse(text, **{"format": format, **o}) for _, o in readings}
                assert len(mazes) == len(readings) > 0, text
