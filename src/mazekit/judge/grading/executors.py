"""Who performs the tasks: this machine's cores, or a Dask cluster."""

import logging
import tempfile
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from mazekit.errors import MazeError
from mazekit.execution.process_pool import cores, worker_pool

_TASKS_A_WORKER = 3  # one in hand, and the next ones on their way
_THREADS_EXPECTED = 16  # at the least, since more workers may be starting
_CONNECTING_TIME = 10  # seconds


class WorkerPool(NamedTuple):
    """`width` is how many tasks to hand out at a time, and `scratch` a folder that all can use."""

    executor: Executor
    width: int
    scratch: Path | None = None


@contextmanager
def local_pool(jobs: int | None = None) -> Iterator[WorkerPool]:
    jobs = jobs or cores()
    with (
        tempfile.TemporaryDirectory(prefix="mazekit-", ignore_cleanup_errors=True) as scratch,
        worker_pool(jobs) as pool,
    ):
        yield WorkerPool(pool, _TASKS_A_WORKER * jobs, Path(scratch))


@contextmanager
def cluster_pool(address: str, tell: Callable[[str], None]) -> Iterator[WorkerPool]:
    with warnings.catch_warnings(), _connect(address) as client:
        warnings.filterwarnings("ignore", "Sending large graph")  # there is no other way to send
        try:
            if not client.nthreads():
                tell(f"waiting for a worker to join {address}")
                client.wait_for_workers(1)
            threads = max(sum(client.nthreads().values()), _THREADS_EXPECTED)
            yield WorkerPool(client.get_executor(pure=False), _TASKS_A_WORKER * threads)
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError):
                raise
            cause = "lost the scheduler; the same command will go on from here"
            raise MazeError(cause, file=address) from None


def _connect(address: str) -> Any:
    try:
        distributed: Any = import_module("distributed")
    except ImportError:
        raise MazeError("a cluster needs Dask: install mazekit with its extra `cluster`") from None
    for name in ("distributed", "distributed.client", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # we explain failures ourselves
    try:
        # A client with a faulty address takes long to give up, and one with none starts a cluster.
        distributed.comm.get_address_host_port(address)
    except ValueError:
        raise MazeError(f"{address!r} is not a scheduler's address, like tcp://HOST:8786") from None
    try:
        return distributed.Client(address, timeout=_CONNECTING_TIME, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise MazeError(f"cannot reach a Dask scheduler: {error}", file=address) from None
