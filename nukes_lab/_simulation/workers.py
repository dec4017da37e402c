"""Playing numbered games on several threads, and handing them over in order."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeAlias

from numpy.typing import NDArray

from nukes_lab._errors import whole_number

Play: TypeAlias = Callable[[int, int], NDArray[Any]]

# A kernel cannot be interrupted, so each call is kept about this short.
_CALL_SECONDS = 0.05
_MOST_WORKERS = 1024


def checked_workers(workers: int | None) -> int:
    """None stands for all the cores that this process may use."""
    if workers is not None:
        return whole_number("The number of workers", workers, 1, _MOST_WORKERS)
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def batches(
    play: Play, start: int, end: int, workers: int, stop: threading.Event | None = None
) -> Generator[NDArray[Any], None, None]:
    """Rows for games `start` to `end`, until they are done or `stop` is set."""
    size = 1

    def timed(first: int, games: int) -> NDArray[Any]:
        nonlocal size
        began = time.perf_counter()
        rows = play(first, games)
        rate = games / max(time.perf_counter() - began, 1e-6)
        size = max(1, min(8 * games, int(rate * _CALL_SECONDS)))
        return rows

    def going() -> bool:
        return start < end and not (stop and stop.is_set())

    # The first game may compile, which only this thread can be interrupted in.
    while going() and (workers == 1 or start == 0):
        rows = timed(start, min(size, end - start))
        start += len(rows)
        yield rows

    pending: deque[Future[NDArray[Any]]] = deque()
    pool = ThreadPoolExecutor(workers, thread_name_prefix="nukes-lab")
    try:
        while going() or pending:
            while going() and len(pending) < 2 * workers:
                games = min(size, -(-(end - start) // workers))
                pending.append(pool.submit(timed, start, games))
                start += games
            if pending:
                yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
