"""Grading as the command does it: with progress, notices, and the work saved as it goes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple

from mazekit.cli import grade_input, grade_text
from mazekit.cli.limit_options import warn_if_unconfined
from mazekit.cli.progress import progress_bar
from mazekit.cli.streams import emit, emit_json, emit_lines, tell
from mazekit.cli.tables import csv_bytes
from mazekit.execution import Limits
from mazekit.files import replace_file
from mazekit.judge.grading import Grade, GradingConfig, Verdict, grade
from mazekit.judge.grading.autosave import Autosave, autosave_folder
from mazekit.judge.grading.executors import WorkerPool, cluster_pool, local_pool
from mazekit.judge.grading.journal import Journal
from mazekit.judge.grading.scheduler import ProgressEvent


class Request(NamedTuple):
    """The arguments and options of `mazekit grade`."""

    problem: str
    sources: tuple[str, ...]
    cases: str | None
    max_size: int | None
    strict: bool
    warning_penalty: float
    time_limit: float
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
    """Grade, deliver the results, and say whether all were accepted."""
    cases = grade_input.read_cases(request.problem, request.cases, request.max_size)
    rules = _rules(request)
    submissions = grade_input.read_submissions(request.sources, rules.hidden)
    autosave = Autosave(request.problem)
    journal = Journal(Path(request.journal)) if request.journal else None
    journal_of = (lambda _submission: journal) if journal else autosave.journal_of
    with _crew(request) as crew, _listener(request, len(submissions) * len(cases), autosave) as ear:
        grades = grade(submissions, cases, rules, crew=crew, journal_of=journal_of, listener=ear)
    _deliver(request, grades, rules)
    if unjudged := sum(entry.verdict == Verdict.JUDGE_ERROR for entry in grades):
        tell(f"mazekit: {unjudged} could not be judged. Mend the cause, and run this again.")
    else:
        autosave.discard()
    return all(entry.verdict == Verdict.ACCEPTED for entry in grades)


def _rules(request: Request) -> GradingConfig:
    results = [file for file in (request.csv, request.report, request.journal) if file]
    results = [file for file in results if file != "-"]
    secrets = grade_input.secrets_of(request.sources, request.cases, results)
    limits = request.time_limit, request.memory_limit, request.output_limit, request.process_limit
    return GradingConfig(
        request.problem,
        Limits.in_megabytes(*limits),
        strict=request.strict,
        sandboxed=not request.no_sandbox,
        hidden=(*secrets, autosave_folder().resolve()),
        shrinks=not request.no_shrink,
        penalty=request.warning_penalty,
    )


def _crew(request: Request) -> AbstractContextManager[WorkerPool]:
    if request.scheduler is not None:
        return cluster_pool(request.scheduler, lambda notice: tell(f"mazekit: {notice}"))
    if not request.no_sandbox:
        warn_if_unconfined()
    return local_pool(request.jobs)


@contextmanager
def _listener(
    request: Request, total: int, autosave: Autosave
) -> Iterator[Callable[[ProgressEvent], None]]:
    """Lend a listener that moves the bar, and gives each notice once."""
    exposures: set[str] = set()

    def listen(news: ProgressEvent) -> None:
        advance(news.trials)
        if news.is_recalled and news.trials:
            tell(f"mazekit: {news.trials} of {total} results are saved from an earlier run.")
        if news.is_recalled and autosave.trouble:
            tell(f"mazekit: this run cannot be resumed without --journal: {autosave.trouble}")
        if request.scheduler and news.exposure and news.exposure not in exposures:
            exposures.add(news.exposure)
            tell(f"mazekit: a worker has no sandbox, as {news.exposure}.")

    try:
        with progress_bar(total, "Grading") as advance:
            yield listen
    except KeyboardInterrupt:
        if not autosave.trouble:
            tell("mazekit: interrupted. The same command will go on from here.")
        raise


def _deliver(request: Request, grades: Sequence[Grade], rules: GradingConfig) -> None:
    """Write the files first, since a closed pipe must not lose them."""
    marks = csv_bytes(grade_text.grade_rows(grades))
    if request.csv and request.csv != "-":
        replace_file(request.csv, marks)
    if request.report:
        from mazekit.judge.report import report_page  # Jinja is slow to import

        replace_file(request.report, report_page(grades, rules))
    if request.as_json:
        emit_json(grade_text.grade_json(grades))
    elif request.csv == "-":
        emit([marks])
    else:
        emit_lines(*grade_text.grade_lines(grades))
