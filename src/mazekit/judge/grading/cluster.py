"""A pool of workers on a Dask cluster."""

import asyncio
import logging
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

from mazekit.errors import MazeError
from mazekit.execution.process_pool import WorkerPool

_MIN_THREADS = 16  # we plan for at least this many, since workers may still be starting
_CONNECT_TIMEOUT = 10  # seconds
_POLL_INTERVAL = 1  # seconds


@contextmanager
def cluster_pool(address: str, notify: Callable[[str], None]) -> Iterator[WorkerPool]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # there is no other way to send
        warnings.filterwarnings("ignore", "Mismatched versions")  # we say it in one line
        with _connect(address) as client, _explaining_loss(client, address):
            if not client.nthreads():
                notify(f"waiting for a worker to join {address}")
                client.wait_for_workers(1)
            for mismatch in _mismatches(client.get_versions()):
                notify(f"{mismatch}, which may fail")
            threads = max(sum(client.nthreads().values()), _MIN_THREADS)
            with _watching_workers(client, address, notify):
                yield WorkerPool(client.get_executor(pure=False), threads)


@contextmanager
def _explaining_loss(client: Any, address: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if client.status == "running" and not isinstance(error, CancelledError):
            raise
        cause = "lost the scheduler; the same command will go on from here"
        raise MazeError(cause, file=address) from None


@contextmanager
def _watching_workers(client: Any, address: str, notify: Callable[[str], None]) -> Iterator[None]:
    """Say when the last worker goes, since Dask then waits for another in silence."""
    finished = threading.Event()

    def watch() -> None:
        had_workers = True
        with suppress(Exception):  # the main thread reports the loss of the scheduler
            while not finished.wait(_POLL_INTERVAL):
                has_workers = bool(client.nthreads())
                if had_workers and not has_workers:
                    notify(f"the last worker has gone; waiting for another to join {address}")
                had_workers = has_workers

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        finished.set()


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

    class Client(distributed.Client):  # type: ignore[misc]
        def __del__(self) -> None:
            """Dask's own hangs if the client is half connected, and we close any other."""

    try:
        return Client(address, timeout=_CONNECT_TIMEOUT, set_as_default=False)
    except Exception as error:
        cause = f"cannot reach a Dask scheduler: {error}"
        if not isinstance(error, OSError):  # something answered
            with suppress(Exception):
                (mismatch,) = _mismatches(asyncio.run(_ask_versions(distributed, address)))
                cause = f"{mismatch}; install the same versions on every machine"
        raise MazeError(cause, file=address) from None


async def _ask_versions(distributed: Any, address: str) -> dict[str, Any]:
    """Do without a client, since even a scheduler that cannot work with ours answers this."""
    async with distributed.rpc(address, timeout=_CONNECT_TIMEOUT) as scheduler:
        theirs = await scheduler.versions()
    return {"client": distributed.versions.get_versions(), "scheduler": theirs, "workers": {}}


def _mismatches(versions: dict[str, Any]) -> list[str]:
    """Compare the cluster's Dask and Python with ours, given what `Client.get_versions` gives."""
    ours = _software(versions["client"])
    machines = [("the scheduler", _software(versions["scheduler"]))]
    machines += sorted({("a worker", _software(it)) for it in versions["workers"].values()})
    return [
        f"versions differ: {machine} has {theirs}, and this machine has {ours}"
        for machine, theirs in machines
        if theirs != ours
    ]


def _software(versions: dict[str, Any]) -> str:
    packages = versions["packages"]
    python = ".".join(packages["python"].split(".")[:2])
    return f"Dask {packages['distributed']} on Python {python}"
