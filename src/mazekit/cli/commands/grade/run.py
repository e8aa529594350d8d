"""Grading as the command does it: with progress, notices, and the work saved as it goes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple

from mazekit.cli.commands.grade import output
from mazekit.cli.commands.grade.input import hidden_paths, read_cases, read_submissions
from mazekit.cli.limit_options import warn_if_no_sandbox
from mazekit.cli.progress import progress_bar
from mazekit.cli.streams import emit, emit_json, emit_lines, tell
from mazekit.cli.tables import csv_bytes
from mazekit.execution import Limits
from mazekit.execution.process_pool import WorkerPool, local_pool
from mazekit.files import replace_file
from mazekit.judge.grading import Grade, GradingConfig, Verdict, grade
from mazekit.judge.grading.cluster import cluster_pool
from mazekit.judge.grading.journal import Autosave, Journal, autosave_folder
from mazekit.judge.grading.scheduler import ProgressEvent
from mazekit.judge.problem import Problem
from mazekit.judge.problems import load_problem
from mazekit.judge.rules.reader import read_rules


class Request(NamedTuple):
    """The arguments and options of `mazekit grade`."""

    problem: str
    sources: tuple[str, ...]
    cases: str | None
    max_size: int | None
    strict: bool
    rules: str | None
    warning_penalty: float | None
    time_limit: float | None
    memory_limit: float
    output_limit: float
    process_limit: int
    no_sandbox: bool
    jobs: int | None
    scheduler: str | None
    no_shrink: bool
    journal: str | None
    report: str | None
    csv: str | None
    as_json: bool


def run(request: Request) -> bool:
    """Grade, write the results, and say whether all were accepted."""
    problem = load_problem(request.problem)
    cases = read_cases(problem, request.cases, request.max_size)
    config = _config(problem, request)
    entries = read_submissions(request.sources, config.hidden)
    autosave = Autosave(request.problem)
    journal = Journal(Path(request.journal)) if request.journal else None
    journal_of = (lambda _submission: journal) if journal else autosave.journal_of
    total = len(entries) * len(cases)
    with _pool(request) as pool, _progress(request, total, autosave) as show:
        grades = grade(entries, cases, config, pool=pool, journal_of=journal_of, on_progress=show)
    _write_results(request, grades, config)
    if unjudged := sum(entry.verdict == Verdict.JUDGE_ERROR for entry in grades):
        tell(f"mazekit: {unjudged} could not be judged. Mend the cause, and run this again.")
    else:
        autosave.discard()
    return all(entry.verdict == Verdict.ACCEPTED for entry in grades)


def _config(problem: Problem, request: Request) -> GradingConfig:
    files = (request.csv, request.report, request.journal)
    results = [file for file in files if file and file != "-"]
    hidden = hidden_paths(request.sources, request.cases, results)
    rules = read_rules(request.rules, problem).overridden(
        time_limit=request.time_limit, warning_penalty=request.warning_penalty
    )
    limits = rules.seconds, request.memory_limit, request.output_limit, request.process_limit
    return GradingConfig(
        problem,
        Limits.in_megabytes(*limits),
        strict=request.strict,
        sandboxed=not request.no_sandbox,
        hidden=(*hidden, autosave_folder().resolve()),
        shrinks=not request.no_shrink,
        rules=rules,
    )


def _pool(request: Request) -> AbstractContextManager[WorkerPool]:
    if request.scheduler is not None:
        return cluster_pool(request.scheduler, lambda notice: tell(f"mazekit: {notice}"))
    if not request.no_sandbox:
        warn_if_no_sandbox()
    return local_pool(request.jobs)


@contextmanager
def _progress(
    request: Request, total: int, autosave: Autosave
) -> Iterator[Callable[[ProgressEvent], None]]:
    """Yield a callback that moves the progress bar, and prints each notice once."""
    reported: set[str] = set()

    def on_progress(event: ProgressEvent) -> None:
        advance(event.trials)
        if event.is_from_journal and event.trials:
            tell(f"mazekit: {event.trials} of {total} results are saved from an earlier run.")
        if event.is_from_journal and autosave.error:
            tell(f"mazekit: this run cannot be resumed without --journal: {autosave.error}")
        if request.scheduler and (reason := event.no_sandbox_reason) and reason not in reported:
            reported.add(reason)
            tell(f"mazekit: a worker has no sandbox, as {reason}.")

    try:
        with progress_bar(total, "Grading") as advance:
            yield on_progress
    except KeyboardInterrupt:
        if not autosave.error:
            tell("mazekit: interrupted. The same command will go on from here.")
        raise


def _write_results(request: Request, grades: Sequence[Grade], config: GradingConfig) -> None:
    """Write the files first, since a closed pipe must not lose them."""
    marks = csv_bytes(output.grade_rows(grades))
    if request.csv and request.csv != "-":
        replace_file(request.csv, marks)
    if request.report:
        from mazekit.judge.report.page import report_page  # Jinja is slow to import

        replace_file(request.report, report_page(grades, config))
    if request.as_json:
        emit_json(output.grade_json(grades))
    elif request.csv == "-":
        emit([marks])
    else:
        emit_lines(*output.grade_lines(grades))
