"""Worker processes that end, with the programs that they run, when their owner does."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any

from mazekit.execution.limits import StartError
from mazekit.execution.supervisor_pool import stop_all_and_exit


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def worker_pool(jobs: int) -> Iterator[Executor]:
    """Lend a pool. Leaving the block abandons any unfinished work, and ends its programs.

    Refereeing is Python's work, which threads could not share among the cores.
    """
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    with lifeline, held_end:
        pool = _Pool(jobs, context, _start_worker, (lifeline,))
        try:
            yield pool
        except BrokenExecutor:
            raise StartError("a worker process was killed, perhaps for want of memory") from None
        finally:
            held_end.close()
            pool.shutdown(cancel_futures=True)


class _Pool(ProcessPoolExecutor):
    def submit(self, task: Callable[..., Any], /, *words: Any, **options: Any) -> Future[Any]:
        """A worker may start here. It inherits the mask, so Ctrl-C reaches only the owner."""
        if not hasattr(signal, "pthread_sigmask"):
            return super().submit(task, *words, **options)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(task, *words, **options)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # When one worker ends, the pool terminates the rest, which must still clear up first.
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=stop_all_and_exit).start())
    threading.Thread(target=_end_with, args=[lifeline], daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    stop_all_and_exit()
