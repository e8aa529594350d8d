"""A race's results, as text, JSON and rows for a spreadsheet."""

from collections.abc import Iterator, Sequence

from mazekit.cli.streams import printable
from mazekit.cli.tables import table_lines
from mazekit.execution.result import error_line
from mazekit.race.results import RunResult
from mazekit.race.standings import Standing


def race_lines(standings: Sequence[Standing]) -> list[str]:
    ranking = [(entry.rank, entry.name, entry.cost, entry.failed) for entry in standings]
    failures = [printable(line) for entry in standings for line in _failures(entry)]
    return [
        *table_lines([("Rank", "Entrant", "Cost", "Failed"), *ranking], left=[1]),
        "",
        *table_lines(_by_maze(standings)),
        *(["", *failures] if failures else []),
    ]


def _by_maze(standings: Sequence[Standing]) -> Sequence[Sequence[object]]:
    """The longer of the two lists runs down the page."""
    mazes, names = list(standings[0].heats), [entry.name for entry in standings]
    marks = [_marks(entry) for entry in standings]
    if len(names) > len(mazes):
        return [("Entrant", *mazes), *zip(names, *zip(*marks, strict=True), strict=True)]
    return [("Maze", *names), *zip(mazes, *marks, strict=True)]


def _marks(entry: Standing) -> list[object]:
    return [heat.reason or heat.cost for heat in entry.heats.values()]


def _failures(entry: Standing) -> Iterator[str]:
    """Explain the first failure of each kind."""
    mazes_by_reason: dict[str, list[str]] = {}
    for maze, heat in entry.heats.items():
        if heat.reason:
            mazes_by_reason.setdefault(heat.reason, []).append(maze)
    for reason, (maze, *others) in mazes_by_reason.items():
        heat, more = entry.heats[maze], f" and {len(others)} more" if others else ""
        yield f"{entry.name}: {reason} on {maze}{more}: {heat.detail}"
        quote = error_line(heat.messages, is_build=reason == "build_error")
        if quote and reason in ("crash", "build_error"):
            yield f"    {quote}"


def race_json(standings: Sequence[Standing]) -> dict[str, object]:
    return {
        "standings": [
            {
                "rank": entry.rank,
                "name": entry.name,
                "cost": entry.cost,
                "failed": entry.failed,
                "results": [_heat_json(maze, heat) for maze, heat in entry.heats.items()],
            }
            for entry in standings
        ],
        "mazes": list(standings[0].heats),
    }


def _heat_json(maze: str, heat: RunResult) -> dict[str, object]:
    counts = {"maze": maze, "cost": heat.cost, "moves": heat.moves, "jumps": heat.jumps}
    return {**counts, "reason": heat.reason, "detail": heat.detail, "messages": heat.messages}


def race_rows(standings: Sequence[Standing]) -> list[Sequence[object]]:
    rows = ((e.rank, e.name, e.cost, e.failed, *_marks(e)) for e in standings)
    return [("rank", "name", "cost", "failed", *standings[0].heats), *rows]
