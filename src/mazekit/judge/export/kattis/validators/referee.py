"""An interactive validator: `referee.py INPUT ANSWER FEEDBACK_DIR [FLAG...]`.

Joined to a submission, it holds the maze, answers the calls of mazekit's race protocol, and judges
by what the submission has seen. With the flag `require_route`, the submission must also hand in its
route. It exits with 42 to accept and 43 to reject.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable

ACCEPTED, REJECTED = 42, 43
GREETING = b"mazekit 1\n"
LONGEST_LINE = 8 * 2**20  # bytes
LONGEST_NUMBER = 20  # digits

Cell = tuple[int, int]
STEPS = {b"north": (-1, 0), b"east": (0, 1), b"south": (1, 0), b"west": (0, -1)}
WAYS = {**STEPS, **{name[:1]: step for name, step in STEPS.items()}}


class FoulError(Exception):
    """The submission has failed. The message begins with the race's name for the reason."""


class Referee:
    def __init__(self, maze: str, require_route: bool = False) -> None:
        self.owes_route = require_route
        rows = maze.splitlines()
        tiles, self.size = "".join(rows), (len(rows), len(rows[0]))
        self.start, self.goal = (divmod(tiles.index(mark), len(rows[0])) for mark in "SX")
        self.floor = {divmod(at, len(rows[0])) for at, tile in enumerate(tiles) if tile != "#"}
        self.position = self.start
        self.stood_on, self.seen = {self.start}, {self.start, self.goal}
        self.shortest = self.fewest_steps(self.floor)
        self.cost = 0

    def play(self, lines: Iterable[bytes], reply: Callable[[bytes], object]) -> None:
        """Answer every call, and then raise FoulError unless the maze is solved."""
        limit = 1_000_000 + 100 * self.size[0] * self.size[1]
        reply(GREETING)
        for count, line in enumerate(lines):
            if count >= limit:
                raise FoulError(f"call_limit: made more than {limit} calls")
            if len(line) >= LONGEST_LINE:
                raise FoulError("output_limit: wrote too long a line")
            if words := line.lower().split():
                reply(self.answer(words[0], words[1:]))
        self.require_proof()
        if self.owes_route:
            raise FoulError("no_route: stopped without handing in a route")

    def answer(self, verb: bytes, rest: list[bytes]) -> bytes:
        facts = {b"size": self.size, b"position": self.position, b"goal": self.goal}
        if verb in facts and not rest:
            return b"%d %d\n" % facts[verb]
        if verb in (b"look", b"move") and len(rest) == 1 and rest[0] in WAYS:
            down, right = WAYS[rest[0]]
            ahead = self.position[0] + down, self.position[1] + right
            self.seen.add(ahead)
            is_open = ahead in self.floor
            return b"%d\n" % (not is_open if verb == b"look" else self.go(ahead, is_open))
        cells = cells_in(rest)
        if verb == b"jump" and len(cells) == 1:
            return b"%d\n" % self.go(cells[0], cells[0] in self.stood_on)
        if verb == b"submit" and (cells or rest == [b"none"]):
            self.require_shortest(cells)
            self.owes_route = False
            return b"1\n"
        quote = repr(b" ".join([verb, *rest])[:60])[1:]
        raise FoulError(f"nonsense: wrote {quote}, which is not a call")

    def go(self, cell: Cell, is_allowed: bool) -> bool:
        self.cost += 1
        if is_allowed:
            self.position = cell
            self.stood_on.add(cell)
        return is_allowed

    def require_shortest(self, route: list[Cell]) -> None:
        if not route:
            if self.shortest is not None:
                raise FoulError("wrong_route: said that there is no route, but there is one")
            return
        is_walk = all(route[at] in beside(route[at - 1]) for at in range(1, len(route)))
        has_ends = (route[0], route[-1]) == (self.start, self.goal)
        if not (is_walk and has_ends and self.floor.issuperset(route)):
            raise FoulError("wrong_route: handed in cells that are no walk from start to goal")
        if len(route) - 1 != self.shortest:
            raise FoulError(f"longer_route: handed in {len(route) - 1} steps, not {self.shortest}")

    def require_proof(self) -> None:
        """The best route over floor that was seen must match the best if all unseen were floor."""
        rows, cols = self.size
        inside = {(row, col) for row in range(1, rows - 1) for col in range(1, cols - 1)}
        known = self.fewest_steps(self.seen & self.floor)
        if known != self.fewest_steps(inside - (self.seen - self.floor)):
            raise FoulError("no_proof: stopped before what it had seen settled the question")

    def fewest_steps(self, floor: set[Cell]) -> int | None:
        steps, queue = {self.start: 0}, [self.start]
        for cell in queue:
            for other in beside(cell):
                if other in floor and other not in steps:
                    steps[other] = steps[cell] + 1
                    queue.append(other)
        return steps.get(self.goal)


def beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down, right in STEPS.values()]


def cells_in(words: list[bytes]) -> list[Cell]:
    """Give no cells unless the words are all numbers, in pairs."""
    digits = (word.removeprefix(b"-") for word in words)
    if len(words) % 2 or not all(run.isdigit() and len(run) <= LONGEST_NUMBER for run in digits):
        return []
    return [(int(words[at]), int(words[at + 1])) for at in range(0, len(words), 2)]


def send(answer: bytes) -> None:
    try:
        os.write(1, answer)
    except BrokenPipeError:  # it need not wait for its last answers
        return


def main(maze_file: str, _answer_file: str, feedback: str, *flags: str) -> int:
    with open(maze_file) as maze:
        referee = Referee(maze.read(), "require_route" in flags)
    try:
        referee.play(iter(lambda: sys.stdin.buffer.readline(LONGEST_LINE), b""), send)
        status, verdict = ACCEPTED, f"solved with {referee.cost} moves and jumps"
    except FoulError as foul:
        status, verdict = REJECTED, str(foul)
    with open(os.path.join(feedback, "judgemessage.txt"), "w") as message:
        print(verdict, file=message)
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
