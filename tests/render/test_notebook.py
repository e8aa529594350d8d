import io
from base64 import b64decode

import pytest
from PIL import Image

import mazekit
from tests.helpers import EXAMPLES
from tests.render.scenes import scene_of

GOAL, TREASURE = (mazekit.load(EXAMPLES / f"{name}.txt") for name in ("goal", "treasure"))


@pytest.mark.parametrize(
    ("thing", "title"),
    [
        (GOAL, "7 x 15 maze"),
        (mazekit.Maze.from_array([[0]]), "1 x 1 maze"),
        (mazekit.distances(GOAL), "Distances from 1,1"),
        (mazekit.shortest_path(GOAL), "Shortest route: length 20"),
        (mazekit.shortest_path(GOAL, goal=(1, 1)), "Shortest route: length 0"),
        (mazekit.placement_map(TREASURE), "One more monster at 3,2 saves 36"),
        (mazekit.place_monster(TREASURE), "One more monster at 3,2 saves 36"),
        (mazekit.explore(GOAL), "Exploring blind"),
    ],
    ids=repr,
)
def test_each_result_draws_itself(thing, title):
    data, metadata = thing._repr_mimebundle_(include=None, exclude=None)
    image = Image.open(io.BytesIO(b64decode(data["image/png"])))
    assert (scene_of(thing).title, data["text/plain"]) == (title, repr(thing))
    assert metadata["image/png"]["width"] == image.width // 2


def test_a_placement_with_no_maze_has_no_picture():
    assert mazekit.Placement(mazekit.Cell(1, 1), 0)._repr_mimebundle_() == ({}, {})
