import pytest
from hypothesis import given

import mazekit
from mazekit.describe import Info, info
from mazekit.formats.reader import read
from tests.formats.samples import drawn
from tests.formats.test_as_saved import CLEAN
from tests.helpers import (
    borderless_mazes,
    count_lines_run,
    open_beside,
    open_cells,
    plain_distances,
)


def plain_loops(maze):
    """Join the cells one edge at a time, and count the edges that were not needed."""
    component = {cell: {cell} for cell in open_cells(maze)}
    edges = [(a, b) for a in component for b in open_beside(maze, a) if a < b]
    loops = 0
    for a, b in edges:
        loops += b in component[a]
        component.update(dict.fromkeys(joined := component[a] | component[b], joined))
    return loops


@given(borderless_mazes(largest=7))
def test_the_counts_agree_with_plain_ones(maze):
    cells, steps = open_cells(maze), plain_distances(maze, maze.start)
    assert info(maze) == Info(
        rows=maze.rows,
        cols=maze.cols,
        start=maze.start,
        goals=maze.goals,
        open=len(cells),
        reachable=len(steps),
        parts=len({min(plain_distances(maze, cell)) for cell in cells}),
        dead_ends=sum(len(open_beside(maze, cell)) == 1 for cell in cells),
        loops=plain_loops(maze),
        length=steps.get(maze.goal),
        treasure=0,
        monsters=0,
    )


def test_mazes_with_no_start_no_floor_or_treasure():
    assert info(drawn("  # ", "  #X"))[4:] == (6, None, 2, 2, 1, None, 0, 0)
    assert info(drawn("#"))[4:] == (0, None, 0, 0, 0, None, 0, 0)
    assert info(mazekit.parse(CLEAN["treasure"]))[-2:] == (38, 1)


@pytest.mark.compiled
def test_no_python_loop_over_cells():
    maze = mazekit.generate(2001, 2001, seed=1)
    assert count_lines_run(lambda: info(maze)) < 2001


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        *((text, []) for text in CLEAN.values()),
        ("S..\n..E", []),
        (
            "4 5\n#####\n#pm..\n#####",
            [
                "line 1, column 1: the header",
                "line 3, column 5: a hole",
                "line 3, column 3: the mo",
            ],
        ),
        ("3 4\n####\n#..#\n####", ["line 2, column 1: the maze has no start"]),
        ("#####\n#S S#\n## ##", ["line 2, column 4: a second", "the maze has no goal", "line 3"]),
        ("bbbb\nbs b\nbbbb", ["the top wall has no gap"]),
        ("b bbb\nbs  b\nb b b", ["line 3, column 2: a hole in the border at 2,1 and 1 more"]),
    ],
)
def test_broken_rules(text, rules):
    faults = read(text, None, None, None, strict=False).broken_rules()
    assert [str(fault)[: len(rule)] for fault, rule in zip(faults, rules, strict=True)] == rules
