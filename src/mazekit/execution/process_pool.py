"""A process pool whose workers, and the programs that they run, end when the parent does."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any

from mazekit.execution.result import StartError
from mazekit.execution.supervisor_pool import stop_all_and_exit


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def worker_pool(jobs: int) -> Iterator[Executor]:
    """Open a pool. Leaving the block abandons any unfinished work, and ends its programs.

    These are processes because checking and refereeing hold the GIL. Each worker waits on a pipe
    whose other end only the parent holds, and exits when that closes.
    """
    context = multiprocessing.get_context("spawn")
    worker_end, parent_end = context.Pipe(duplex=False)
    with worker_end, parent_end:
        pool = _Pool(jobs, context, _start_worker, (worker_end,))
        try:
            yield pool
        except BrokenExecutor:
            raise StartError("a worker process was killed, perhaps for want of memory") from None
        finally:
            parent_end.close()
            pool.shutdown(cancel_futures=True)


class _Pool(ProcessPoolExecutor):
    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        """Block SIGINT, since a worker started here inherits the mask and must not see Ctrl-C."""
        if not hasattr(signal, "pthread_sigmask"):
            return super().submit(task, *args, **kwargs)
        old_mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(task, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, old_mask)


def _start_worker(worker_end: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # When one worker ends, the pool terminates the rest, which must still clear up first.
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=stop_all_and_exit).start())
    threading.Thread(target=_exit_when_closed, args=[worker_end], daemon=True).start()


def _exit_when_closed(worker_end: Connection) -> None:
    with suppress(EOFError, OSError):
        worker_end.recv_bytes()
    stop_all_and_exit()
