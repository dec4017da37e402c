"""Doing numbered work on several workers, and handing it over in order."""

import contextlib
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, Protocol

from numpy.typing import NDArray

from nukes_lab._core.running import RunOptions, Stopped
from nukes_lab._simulation.checkpoints import stoppable


class Job(Protocol):
    """Row n depends on n alone, so any worker may make it, and make it again."""

    def play(self, start: int, count: int) -> NDArray[Any]: ...


class Executor(NamedTuple):
    """`submit(start, count)` gives a future of `timed`."""

    submit: Callable[[int, int], Any]
    number: Callable[[], int]
    seconds_a_task: float
    # Whether the futures that are left over should be cancelled one by one.
    cancels: bool = True


def timed(job: Job, start: int, count: int) -> tuple[NDArray[Any], float]:
    began = time.perf_counter()
    return job.play(start, count), time.perf_counter() - began


# A kernel cannot be interrupted, so each call is kept about this short.
_CALL_SECONDS = 0.05


@contextlib.contextmanager
def threads(job: Job, workers: int) -> Iterator[Executor]:
    pool = ThreadPoolExecutor(workers, thread_name_prefix="nukes-lab")
    closing = threading.Event()

    def work(start: int, count: int) -> tuple[NDArray[Any], float]:
        with stoppable(closing.is_set):
            return timed(job, start, count)

    try:
        yield Executor(
            lambda start, count: pool.submit(work, start, count), lambda: workers, _CALL_SECONDS
        )
    finally:
        closing.set()
        pool.shutdown(cancel_futures=True)


def batches(
    job: Job, wanted: range, executor: Executor | None, run: RunOptions
) -> Generator[NDArray[Any], None, None]:
    """Give the rows until the run stops. Without an executor, this thread makes them."""
    start, size = wanted.start, 1
    pending: deque[Any] = deque()
    try:
        while (start < wanted.stop or pending) and not run.stopping:
            if executor is None:
                with stoppable(lambda: run.stopping):
                    rows, seconds = timed(job, start, min(size, wanted.stop - start))
                start += len(rows)
            else:
                while start < wanted.stop and len(pending) < 2 * (number := executor.number()):
                    count = min(size, -(-(wanted.stop - start) // number))
                    pending.append(executor.submit(start, count))
                    start += count
                try:
                    rows, seconds = pending[0].result(timeout=0.5)
                except TimeoutError:
                    continue
                pending.popleft()
            aim = executor.seconds_a_task if executor else _CALL_SECONDS
            size = max(1, min(8 * len(rows), int(aim * len(rows) / max(seconds, 1e-6))))
            yield rows
    except Stopped:
        return
    finally:
        for future in pending if executor and executor.cancels else ():
            future.cancel()
