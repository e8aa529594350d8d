import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture
def data():
    """The folder of mazes that other people made, which is not part of this repository."""
    folder = os.environ.get("MAZEKIT_DATA")
    if not folder:
        pytest.skip("MAZEKIT_DATA does not name a folder of outside mazes")
    return Path(folder)
