"""Doing numbered work on threads or on a cluster, and handing it over in order."""

import contextlib
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from numpy.typing import NDArray

from nukes_lab._core.errors import whole_number

_MOST_WORKERS = 1024


class Job(Protocol):
    """Row n depends on n alone, so any worker may make it, and make it again."""

    def play(self, start: int, count: int) -> NDArray[Any]: ...


class Hands(NamedTuple):
    """`submit(start, count)` gives a future of `timed`."""

    submit: Callable[[int, int], Any]
    number: Callable[[], int]
    seconds_a_task: float


@dataclass(frozen=True)
class Crew:
    """Who does the work: threads, or the workers of a dask client."""

    workers: int | None = None
    client: Any = None
    stop: threading.Event | None = None

    def __post_init__(self) -> None:
        checked_workers(self.workers)


def checked_workers(workers: int | None) -> int:
    """None stands for all the cores that this process may use."""
    if workers is not None:
        return whole_number("The number of workers", workers, 1, _MOST_WORKERS)
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def timed(job: Job, start: int, count: int) -> tuple[NDArray[Any], float]:
    began = time.perf_counter()
    return job.play(start, count), time.perf_counter() - began


# A kernel cannot be interrupted, so each call is kept about this short.
_CALL_SECONDS = 0.05


@contextlib.contextmanager
def threads(job: Job, workers: int) -> Iterator[Hands]:
    pool = ThreadPoolExecutor(workers, thread_name_prefix="nukes-lab")
    try:
        yield Hands(
            lambda start, count: pool.submit(timed, job, start, count),
            lambda: workers,
            _CALL_SECONDS,
        )
    finally:
        pool.shutdown(cancel_futures=True)


def batches(
    job: Job, wanted: range, hands: Hands | None, stop: threading.Event | None
) -> Generator[NDArray[Any], None, None]:
    """The rows, until they are done or `stop` is set. Without `hands`, this thread makes them."""
    start, size = wanted.start, 1
    pending: deque[Any] = deque()
    try:
        while (start < wanted.stop or pending) and not (stop and stop.is_set()):
            if hands is None:
                rows, seconds = timed(job, start, min(size, wanted.stop - start))
                start += len(rows)
            else:
                while start < wanted.stop and len(pending) < 2 * (number := hands.number()):
                    count = min(size, -(-(wanted.stop - start) // number))
                    pending.append(hands.submit(start, count))
                    start += count
                try:
                    rows, seconds = pending[0].result(timeout=0.5)
                except TimeoutError:
                    continue
                pending.popleft()
            aim = hands.seconds_a_task if hands else _CALL_SECONDS
            size = max(1, min(8 * len(rows), int(aim * len(rows) / max(seconds, 1e-6))))
            yield rows
    finally:
        for future in pending:
            future.cancel()
