"""A Gradescope autograder: `archive` zips an `Assignment`, and `autograder` runs from the zip."""

import json
from typing import NamedTuple, Self

from mazekit.errors import MazeError

FILE = "assignment.json"
VERSION = 1


class Assignment(NamedTuple):
    """`mazes` are the cases' files, by name. `seed` makes the race's course. Times are seconds."""

    problem: str
    mazes: dict[str, str]
    seed: int
    points: float
    time_limit: float
    budget: float = 480  # Gradescope stops a run at 10 minutes, and then shows the student nothing

    def to_bytes(self) -> bytes:
        return json.dumps({"version": VERSION, **self._asdict()}, indent=2).encode() + b"\n"

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        fields = json.loads(content)
        if fields.pop("version") != VERSION:
            raise MazeError("it was written by another version of mazekit", file=FILE)
        return cls(**fields)
