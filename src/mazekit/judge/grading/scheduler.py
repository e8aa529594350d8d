"""Grading submissions on cases: send tasks to the workers, and record their results."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from contextlib import nullcontext
from typing import NamedTuple

from mazekit.execution.process_pool import WorkerPool, local_pool
from mazekit.judge.grading.config import GradingConfig
from mazekit.judge.grading.journal import Journal
from mazekit.judge.grading.results import Grade
from mazekit.judge.grading.state import Batch, SubmissionState
from mazekit.judge.grading.submission import Submission
from mazekit.judge.grading.worker import TaskResult, describe_error, run_task
from mazekit.judge.suite import Case

_TASKS_PER_WORKER = 3  # one running, and the next ones queued


class ProgressEvent(NamedTuple):
    trials: int  # how many more are done
    is_from_journal: bool = False
    no_sandbox_reason: str | None = None


def grade(
    submissions: Sequence[Submission],
    cases: Sequence[Case],
    config: GradingConfig,
    *,
    pool: WorkerPool | None = None,
    journal_of: Callable[[Submission], Journal] = lambda _: Journal(),
    on_progress: Callable[[ProgressEvent], None] = lambda _: None,
) -> list[Grade]:
    """Grade each submission on each of one or more cases, by default on all cores."""
    states = [SubmissionState(entry, cases, config, journal_of(entry)) for entry in submissions]
    on_progress(ProgressEvent(sum(len(state.trials) for state in states), is_from_journal=True))
    with nullcontext(pool) if pool else local_pool() as workers:
        for event in _schedule(states, workers):
            on_progress(event)
    return [state.grade() for state in states]


def _schedule(states: Sequence[SubmissionState], pool: WorkerPool) -> Iterator[ProgressEvent]:
    """Keep the workers busy. The rest of a started submission goes to the front of the queue."""
    queue = deque((state, batch) for state in states for batch in state.first_batches())
    running: dict[Future[TaskResult], tuple[SubmissionState, Batch]] = {}
    while queue or running:
        while queue and len(running) < _TASKS_PER_WORKER * pool.workers:
            state, batch = queue.popleft()
            running[pool.executor.submit(run_task, state.task(batch, pool.scratch))] = state, batch
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            state, batch = running.pop(future)
            result, before = _result_of(future), len(state.trials)
            queue.extendleft((state, later) for later in reversed(state.record(batch, result)))
            yield ProgressEvent(len(state.trials) - before, False, result.no_sandbox_reason)


def _result_of(future: Future[TaskResult]) -> TaskResult:
    try:
        return future.result()
    except (BrokenExecutor, CancelledError):  # the whole pool is gone, not just this task
        raise
    except Exception as error:
        return TaskResult(error=f"a worker failed: {describe_error(error)}")
