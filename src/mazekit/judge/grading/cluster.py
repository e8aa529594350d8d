"""A pool of workers on a Dask cluster."""

import logging
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from mazekit.errors import MazeError
from mazekit.execution.process_pool import WorkerPool

_MIN_THREADS = 16  # we plan for at least this many, since workers may still be starting
_CONNECT_TIMEOUT = 10  # seconds


@contextmanager
def cluster_pool(address: str, notify: Callable[[str], None]) -> Iterator[WorkerPool]:
    with warnings.catch_warnings(), _connect(address) as client:
        warnings.filterwarnings("ignore", "Sending large graph")  # there is no other way to send
        try:
            if not client.nthreads():
                notify(f"waiting for a worker to join {address}")
                client.wait_for_workers(1)
            threads = max(sum(client.nthreads().values()), _MIN_THREADS)
            yield WorkerPool(client.get_executor(pure=False), threads)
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
        return distributed.Client(address, timeout=_CONNECT_TIMEOUT, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise MazeError(f"cannot reach a Dask scheduler: {error}", file=address) from None
