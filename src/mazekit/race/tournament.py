"""A whole race: build every entrant, then run each on every maze."""

import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor, Future, as_completed
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from mazekit.errors import MazeError
from mazekit.execution import BuildError, Limits, Program, paths_in
from mazekit.execution.process_pool import worker_pool
from mazekit.exploration import STRATEGIES
from mazekit.maze import Maze
from mazekit.race.referee import prepare_entrant, referee, referee_strategy
from mazekit.race.results import RunResult, default_time_limit
from mazekit.race.standings import Standing, standings

# A built-in strategy's name, a program, or the failure that one which did not build has earned.
Runner: TypeAlias = str | Program | RunResult
Track: TypeAlias = Callable[[Iterable[Any], int, str], Iterable[Any]]

_LOG_KEPT = 2000  # characters


class RaceConfig(NamedTuple):
    """`seconds` replaces the time in `limits`. If it or `calls` is None, it suits each maze."""

    limits: Limits
    seconds: float | None = None
    calls: int | None = None
    sandboxed: bool = True
    hidden: Sequence[Path] = ()  # the mazes' files


def files_of(entrants: Iterable[str]) -> list[Path]:
    """List the entrants' own files and folders. Raise MazeError if one does not exist."""
    try:
        return [path for name in entrants if name not in STRATEGIES for path in paths_in(name)]
    except MazeError as error:
        error.cause += f"; the built-in entrants are {', '.join(STRATEGIES)}"
        raise


def race(
    entrants: Mapping[str, str],
    mazes: Mapping[str, Maze],
    rules: RaceConfig,
    jobs: int,
    track: Track,
) -> list[Standing]:
    """Race each named source on each named maze. `track` passes work through as it is done."""
    rules = rules._replace(hidden=[*rules.hidden, *files_of(entrants.values())])
    with (
        tempfile.TemporaryDirectory(prefix="mazekit-", ignore_cleanup_errors=True) as folder,
        worker_pool(jobs) as pool,
    ):
        builds = {
            name: (_runner, source, Path(folder, str(place)), rules)
            for place, (name, source) in enumerate(entrants.items())
        }
        runners = _perform(pool, builds, "Building", track)
        starts = {
            (name, title): (_heat, runner, maze, rules._replace(hidden=()))
            for name, runner in runners.items()
            for title, maze in mazes.items()
        }
        heats = _perform(pool, starts, "Racing", track)
    return standings({name: {title: heats[name, title] for title in mazes} for name in entrants})


def _perform(
    pool: Executor, tasks: Mapping[Any, tuple[Any, ...]], description: str, track: Track
) -> dict[Any, Any]:
    futures: dict[Any, Future[Any]] = {key: pool.submit(*task) for key, task in tasks.items()}
    for future in track(as_completed(futures.values()), len(futures), description):
        future.result()  # our own failure ends the race at once
    return {key: future.result() for key, future in futures.items()}


def _runner(source: str, folder: Path, rules: RaceConfig) -> Runner:
    if source in STRATEGIES:
        return source
    try:
        built = prepare_entrant(source, folder, hidden=rules.hidden, sandboxed=rules.sandboxed)
    except BuildError as error:
        return RunResult(reason="build_error", detail=str(error), messages=error.log[:_LOG_KEPT])
    return built.program


def _heat(runner: Runner, maze: Maze, rules: RaceConfig) -> RunResult:
    if isinstance(runner, RunResult):
        return runner
    limits = rules.limits._replace(seconds=rules.seconds or default_time_limit(maze))
    if isinstance(runner, str):
        return referee_strategy(runner, maze, limits, rules.calls)
    return referee(runner, maze, limits, rules.calls)
