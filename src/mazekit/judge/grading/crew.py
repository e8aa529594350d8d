"""Who performs the tasks: this machine's cores, or a Dask cluster."""

import logging
import tempfile
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from mazekit.errors import MazeError
from mazekit.running.pool import cores, worker_pool

_TASKS_A_WORKER = 3  # one in hand, and the next ones on their way
_CONNECTING_TIME = 10  # seconds


class Crew(NamedTuple):
    """`width` is how many tasks to hand out at a time, and `scratch` a folder that all can use."""

    executor: Executor
    width: int
    scratch: Path | None = None


@contextmanager
def local_crew(jobs: int | None = None) -> Iterator[Crew]:
    jobs = jobs or cores()
    with (
        tempfile.TemporaryDirectory(prefix="mazekit-", ignore_cleanup_errors=True) as scratch,
        worker_pool(jobs) as pool,
    ):
        yield Crew(pool, _TASKS_A_WORKER * jobs, Path(scratch))


@contextmanager
def cluster_crew(address: str, tell: Callable[[str], None]) -> Iterator[Crew]:
    with warnings.catch_warnings(), _connect(address) as client:
        warnings.filterwarnings("ignore", "Sending large graph")  # there is no other way to send
        if not client.nthreads():
            tell(f"waiting for a worker to join {address}")
            client.wait_for_workers(1)
        threads = max(sum(client.nthreads().values()), 16)  # more workers may be starting
        yield Crew(client.get_executor(pure=False), _TASKS_A_WORKER * threads)


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise MazeError("a cluster needs Dask: install mazekit with its extra `cluster`") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # we explain failures ourselves
    connect: Any = distributed.Client
    if not address.strip():  # Dask would start a cluster of its own
        raise MazeError("the scheduler's address is empty")
    try:
        return connect(address, timeout=_CONNECTING_TIME, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise MazeError(f"cannot reach a Dask scheduler: {error}", file=address) from None
