"""Grading submissions on cases: hand out the work, and enter it as it comes back."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from contextlib import nullcontext
from typing import NamedTuple

from mazekit.judge.cases import Case
from mazekit.judge.grading.config import GradingConfig
from mazekit.judge.grading.executors import WorkerPool, local_pool
from mazekit.judge.grading.journal import Journal
from mazekit.judge.grading.results import Grade
from mazekit.judge.grading.state import CaseInput, Step, SubmissionState
from mazekit.judge.grading.submission import Submission
from mazekit.judge.grading.worker import TaskResult, explain, perform


class ProgressEvent(NamedTuple):
    """So many more `trials` are done. `exposure` is why a worker had no sandbox."""

    trials: int
    is_recalled: bool = False
    exposure: str | None = None


def grade(
    submissions: Sequence[Submission],
    cases: Sequence[Case],
    rules: GradingConfig,
    *,
    crew: WorkerPool | None = None,
    journal_of: Callable[[Submission], Journal] = lambda _: Journal(),
    listener: Callable[[ProgressEvent], None] = lambda _: None,
) -> list[Grade]:
    """Grade each submission on each of one or more cases, by default on all cores."""
    questions = [CaseInput.of(case) for case in cases]
    sheets = [SubmissionState(entry, questions, rules, journal_of(entry)) for entry in submissions]
    listener(ProgressEvent(sum(len(sheet.trials) for sheet in sheets), is_recalled=True))
    with nullcontext(crew) if crew else local_pool() as workers:
        for news in _fill_in(sheets, workers):
            listener(news)
    return [sheet.grade() for sheet in sheets]


def _fill_in(sheets: Sequence[SubmissionState], crew: WorkerPool) -> Iterator[ProgressEvent]:
    waiting = deque((sheet, step) for sheet in sheets for step in sheet.first_steps())
    running: dict[Future[TaskResult], tuple[SubmissionState, Step]] = {}
    while waiting or running:
        while waiting and len(running) < crew.width:
            sheet, step = waiting.popleft()
            task = sheet.task(step)._replace(scratch=crew.scratch)
            running[crew.executor.submit(perform, task)] = sheet, step
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            sheet, step = running.pop(future)
            work, before = _work_of(future), len(sheet.trials)
            waiting.extendleft((sheet, later) for later in reversed(sheet.enter(step, work)))
            yield ProgressEvent(len(sheet.trials) - before, exposure=work.exposure)


def _work_of(future: Future[TaskResult]) -> TaskResult:
    try:
        return future.result()
    except (BrokenExecutor, CancelledError):  # the crew is gone, and will take no more
        raise
    except Exception as error:
        return TaskResult(error=f"a worker failed: {explain(error)}")
