"""The same work on the workers of dask.distributed, which need no shared disk."""

from nukes_lab._simulation.packing import packed, unpacked
import concurrent.futures
import contextlib
import functools
import hashlib
import pickle
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import one_line, quoted
from nukes_lab._simulation.workers import Executor, Job, timed
from nukes_lab._version import __version__

_TASK_SECONDS, _WAIT_SECONDS = 0.7, 30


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
    with client:
        yield client


@functools.cache
def release() -> str:
    """The version and a hash of the code, since one version number may cover many commits."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parent.parent.rglob("*.py"), key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"{__version__} ({digest.hexdigest()[:8]})"


def _work(job: bytes, expected: str, start: int, count: int) -> Any:
    """Runs on a worker. It has no side effects, since dask may run it twice."""
    if release() != expected:
        raise InputError(
            f"A worker has Nukes Lab {release()} and this computer {expected}, so their games "
            "could differ: install the same on both."
        )
    return timed(unpacked(job), start, count)


class _Task:
    """A dask future, whose failures become sentences."""

    def __init__(self, future: Any) -> None:
        self._future, self.cancel = future, future.cancel

    def result(self, timeout: float) -> Any:
        try:
            return self._future.result(timeout)
        except TimeoutError:
            raise
        except (concurrent.futures.CancelledError, _distributed().KilledWorker, OSError) as error:
            raise InputError(
                f"The cluster dropped the work: {one_line(str(error))[:200]}"
            ) from None


@contextlib.contextmanager
def cluster(job: Job, client: Any) -> Iterator[Executor]:
    if not isinstance(client, _distributed().Client):
        raise InputError(f"{quoted(client)} is not a dask.distributed Client.")
    try:
        client.wait_for_workers(1, timeout=_WAIT_SECONDS)
        _check_workers(client)
    except TimeoutError:
        raise InputError(
            f"The scheduler has had no worker for {_WAIT_SECONDS} s: start one."
        ) from None
    # As a task's result and not as scattered data, it is made again if its worker dies.
    sent = client.submit(bytes, packed(job))

    @functools.lru_cache(maxsize=1)
    def threads(_second: int) -> int:
        try:
            return max(1, sum(client.nthreads().values()))
        except OSError:
            raise InputError("The connection to the scheduler was lost.") from None

    def submit(start: int, count: int) -> _Task:
        return _Task(client.submit(_work, sent, release(), start, count, pure=False))

    yield Executor(submit, lambda: threads(int(time.monotonic())), _TASK_SECONDS)


def _check_workers(client: Any) -> None:
    def installed() -> str:
        # Defined here, so that it travels whole to a worker that lacks the package.
        try:
            from nukes_lab._simulation.cluster import release
        except ImportError:
            return "no Nukes Lab that can join a cluster"
        return f"Nukes Lab {release()}"

    for worker, found in client.run(installed, on_error="ignore").items():
        if found != f"Nukes Lab {release()}":
            raise InputError(
                f"The worker {worker} has {found} and this computer {release()}, so their games "
                "could differ: install the same on both."
            )
