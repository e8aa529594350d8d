"""The dialogue that a statement shows in place of a hidden maze."""

from mazekit.exploration import STRATEGIES, Explorer
from mazekit.grid import CellLike, Direction, as_cell
from mazekit.judge.problems import read_maze
from mazekit.maze import Maze
from mazekit.race.protocol import GREETING, ProtocolHandler


def interaction(maze_file: bytes) -> bytes:
    """Record a right solver. Its lines begin with `>`, and the referee's with `<`."""
    maze = read_maze("path", maze_file)
    recorder, handler = _Recorder(maze), ProtocolHandler(maze)
    route = STRATEGIES["astar"](recorder)
    cells = " ".join(f"{row} {col}" for row, col in route or ())
    calls = map(str.encode, [*recorder.calls, f"submit {cells or 'none'}"])
    return b"<" + GREETING + b"".join(b">%s\n<%s" % (call, handler.answer(call)) for call in calls)


class _Recorder(Explorer):
    def __init__(self, maze: Maze) -> None:
        super().__init__(maze)
        self.calls = ["size", "position", "goal"]

    def look(self, direction: Direction) -> bool:
        self.calls.append(f"look {direction.name.lower()}")
        return super().look(direction)

    def move(self, direction: Direction) -> bool:
        self.calls.append(f"move {direction.name.lower()}")
        return super().move(direction)

    def jump(self, cell: CellLike) -> bool:
        self.calls.append("jump {} {}".format(*as_cell(cell)))
        return super().jump(cell)
