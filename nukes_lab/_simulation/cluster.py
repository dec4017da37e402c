"""The same work on the workers of dask.distributed, which need no shared disk."""

import asyncio
import concurrent.futures
import contextlib
import functools
import hashlib
import logging
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import one_line, quoted
from nukes_lab._simulation.packing import packed, unpacked
from nukes_lab._simulation.workers import Executor, Job, timed
from nukes_lab._version import __version__

_TASK_SECONDS, _WAIT_SECONDS = 0.7, 30
_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
_LOST = "The connection to the scheduler was lost: see that it is running, and try again."


def _distributed() -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError(
            "Many machines need the extra 'cluster': pip install '.[cluster]'."
        ) from None
    return distributed


@contextlib.contextmanager
def connected(address: str | None) -> Iterator[Any]:
    """A client of the scheduler at that address, or None without one."""
    if address is None:
        yield None
        return
    try:
        client = _distributed().Client(address, timeout=10, set_as_default=False)
    except InputError:
        raise
    except (OSError, ValueError):
        raise InputError(f"No dask scheduler answers at {quoted(address)}.") from None
    try:
        yield client
    finally:
        # Closing interrupts any attempt to reconnect, which dask would log with a traceback.
        log = logging.getLogger("distributed.client")
        was_disabled, log.disabled = log.disabled, True
        client.close()
        log.disabled = was_disabled


@functools.cache
def release() -> str:
    """Name the code and its Python. The hash tells apart commits that share a version number."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parent.parent.rglob("*.py"), key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"{__version__} ({digest.hexdigest()[:8]}) on Python {_PYTHON}"


def _work(job: bytes, expected: str, start: int, count: int) -> Any:
    """Runs on a worker. It has no side effects, since dask may run it twice."""
    if release() != expected:
        raise InputError(
            f"A worker has Nukes Lab {release()} and this computer {expected}, so their games "
            "could differ: install the same on both."
        )
    return timed(unpacked(job), start, count)


@contextlib.contextmanager
def _explained(client: Any) -> Iterator[None]:
    """Turn the cluster's failures into sentences."""
    distributed = _distributed()
    if client.status != "running":
        raise InputError(_LOST)
    try:
        yield
    except distributed.KilledWorker:
        raise InputError("Every worker that took up this work died: their logs say why.") from None
    except concurrent.futures.CancelledError:
        lost = client.status != "running"
        raise InputError(_LOST if lost else "The cluster cancelled the work.") from None
    except (OSError, distributed.client.ClosedClientError):
        raise InputError(_LOST) from None


class _Task:
    """A dask future whose download goes on between calls to `result`.

    dask's own `result` drops the download at its timeout, so on a slow link none would finish.
    """

    def __init__(self, client: Any, future: Any) -> None:
        self._client, self._future = client, future
        # Unlike dask's `cancel`, this waits for no answer from a scheduler that may be gone.
        self.cancel = future.release

    @functools.cached_property
    def _download(self) -> concurrent.futures.Future[Any]:
        gathering = self._client.gather(self._future, asynchronous=True)
        return asyncio.run_coroutine_threadsafe(gathering, self._client.loop.asyncio_loop)

    def result(self, timeout: float) -> Any:
        with _explained(self._client):
            if concurrent.futures.wait([self._download], timeout).done:
                error = self._download.exception()
                if isinstance(error, OSError) and self._future.status == "error":
                    raise InputError(f"A worker failed with {one_line(repr(error))}.")
                return self._download.result()
        raise TimeoutError


@contextlib.contextmanager
def cluster(job: Job, client: Any) -> Iterator[Executor]:
    if not isinstance(client, _distributed().Client):
        raise InputError(f"{quoted(client)} is not a dask.distributed Client.")
    pickled = packed(job)
    with _explained(client):
        try:
            client.wait_for_workers(1, timeout=_WAIT_SECONDS)
        except TimeoutError:
            raise InputError(
                f"The scheduler has had no worker for {_WAIT_SECONDS} s: start one."
            ) from None
        _check_workers(client)
        # As a task's result and not as scattered data, it is made again if its worker dies.
        sent = client.submit(bytes, pickled)

    @functools.lru_cache(maxsize=1)
    def threads(_second: int) -> int:
        with _explained(client):
            return max(1, sum(client.nthreads().values()))

    def submit(start: int, count: int) -> _Task:
        with _explained(client):
            return _Task(client, client.submit(_work, sent, release(), start, count, pure=False))

    yield Executor(submit, lambda: threads(int(time.monotonic())), _TASK_SECONDS)


def _check_workers(client: Any) -> None:
    def installed() -> str:
        # Defined here, so that it travels whole to a worker that lacks the package.
        try:
            from nukes_lab._simulation.cluster import release
        except ImportError:
            return "no Nukes Lab that can join a cluster"
        return f"Nukes Lab {release()}"

    # That function travels as bytecode, which would crash any other Python.
    workers = client.get_versions()["workers"]
    for worker, versions in workers.items():
        python = ".".join(versions["host"]["python"].split(".")[:2])
        if python != _PYTHON:
            raise InputError(
                f"The worker {worker} has Python {python} and this computer {_PYTHON}: "
                "install the same on both."
            )
    for worker, found in client.run(installed, workers=list(workers), on_error="ignore").items():
        if found != f"Nukes Lab {release()}":
            raise InputError(
                f"The worker {worker} has {found} and this computer {release()}, so their games "
                "could differ: install the same on both."
            )
