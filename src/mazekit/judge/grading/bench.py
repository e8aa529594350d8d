"""A built program, tried on one maze after another."""

import time
from pathlib import Path
from typing import NamedTuple

from mazekit.formats import parse
from mazekit.judge.checking import check
from mazekit.judge.grading.building import without_folder
from mazekit.judge.grading.results import Example, Trial, Verdict
from mazekit.judge.grading.rules import Rules
from mazekit.judge.shrinking import shrink, side_by_side
from mazekit.race.referee import referee
from mazekit.running import Outcome, Program, Result, run

_TEXT_KEPT = 1000  # bytes
_SHRINKING_TIME = 30  # seconds
_TABLE_ROOM = 16  # bytes of output for each byte of the maze; a right table takes up to 9

# By a run's outcome or a referee's reason. Any other reason is a wrong answer too.
_FAILURES: dict[str, tuple[Verdict, str]] = {
    Outcome.TIME_LIMIT: (Verdict.TIME_LIMIT, "too slow, or never ends"),
    Outcome.MEMORY_LIMIT: (Verdict.MEMORY_LIMIT, "uses too much memory"),
    Outcome.OUTPUT_LIMIT: (Verdict.OUTPUT_LIMIT, "prints too much"),
    Outcome.PROCESS_LIMIT: (Verdict.RUN_ERROR, "starts too many processes"),
    Outcome.CRASH: (Verdict.RUN_ERROR, "crashes, or exits with an error"),
    "left_running": (Verdict.RUN_ERROR, "leaves a process running"),
    "call_limit": (Verdict.TIME_LIMIT, "makes too many calls"),
    "nonsense": (Verdict.WRONG_ANSWER, "breaks the protocol"),
    "no_proof": (Verdict.WRONG_ANSWER, "stops before it knows the shortest route"),
    "wrong_route": (Verdict.WRONG_ANSWER, "hands in a wrong route"),
    "longer_route": (Verdict.WRONG_ANSWER, "hands in a route that is not the shortest"),
}


class Bench(NamedTuple):
    """Its methods raise OSError if we cannot run the program. `folder` is where it was built."""

    program: Program
    rules: Rules
    folder: Path

    def trial(self, maze_file: bytes) -> Trial:
        return self._attempt(maze_file)[0]

    def example(self, maze_file: bytes) -> Example | None:
        """Shrink a maze that it gets wrong. Give None if it gets it right this time."""
        deadline = time.monotonic() + _SHRINKING_TIME
        wrong: dict[bytes, tuple[Trial, bytes]] = {}

        def is_wrong(candidate: bytes) -> bool:
            if candidate not in wrong and time.monotonic() < deadline:
                trial, output = self._attempt(candidate)
                if trial.verdict == Verdict.WRONG_ANSWER:
                    wrong[candidate] = trial, output
            return candidate in wrong

        if not is_wrong(maze_file):
            return None
        small = shrink(self.rules.problem, maze_file, is_wrong)
        trial, output = wrong[small]
        drawing = side_by_side(self.rules.problem, small, output)
        return Example(small.decode(errors="replace"), trial.reason, drawing)

    def _attempt(self, maze_file: bytes) -> tuple[Trial, bytes]:
        """Give the whole output too."""
        if self.rules.problem == "path":
            return self._race(maze_file)
        result = self._run(maze_file)
        if result.outcome is Outcome.OK:
            problem, strict = self.rules.problem, self.rules.strict
            judgement = check(problem, maze_file, result.stdout, strict=strict)
            if judgement.accepted:
                return Trial(Verdict.ACCEPTED, seconds=result.seconds), result.stdout
            trial = Trial(
                Verdict.WRONG_ANSWER, judgement.reason, judgement.cause, judgement.drawing
            )
        else:
            trial = _failure(result.outcome, result.detail)
        trial = trial._replace(
            output=result.stdout[:_TEXT_KEPT].decode(errors="replace"),
            messages=self._tidy(result.stderr[-_TEXT_KEPT:].decode(errors="replace")),
            seconds=result.seconds,
        )
        return trial, result.stdout

    def _run(self, maze_file: bytes) -> Result:
        limits = self.rules.limits
        if self.rules.problem == "monster":
            return run(self.program, limits, maze_file)
        file = self.folder / "maze.txt"  # a case's own name would tell what it tests
        file.unlink(missing_ok=True)
        file.write_bytes(maze_file)
        limits = limits._replace(output=max(limits.output, _TABLE_ROOM * len(maze_file)))
        return run(self.program.with_arguments(file).showing(file), limits)

    def _race(self, maze_file: bytes) -> tuple[Trial, bytes]:
        heat = referee(self.program, parse(maze_file), self.rules.limits)
        if heat.reason is None:
            return Trial(Verdict.ACCEPTED, seconds=heat.seconds), b""
        trial = _failure(heat.reason, heat.detail)
        return trial._replace(messages=self._tidy(heat.messages), seconds=heat.seconds), b""

    def _tidy(self, messages: str) -> str:
        return without_folder(messages, self.folder)


def _failure(kind: str, detail: str) -> Trial:
    verdict, cause = _FAILURES.get(kind, (Verdict.WRONG_ANSWER, kind.replace("_", " ")))
    return Trial(verdict, f"the program {detail}", cause)
