"""The same work on other processes, for games whose Python code holds the GIL."""

import contextlib
import signal
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from typing import Any

from nukes_lab._core.errors import InputError
from nukes_lab._simulation.packing import packed, unpacked
from nukes_lab._simulation.workers import Executor, Job, timed

_TASK_SECONDS, _IDLE_SECONDS = 0.2, 120
_last_used = -float("inf")


def are_running() -> bool:
    return time.monotonic() - _last_used < _IDLE_SECONDS


def _work(job: bytes, start: int, count: int) -> Any:
    return timed(unpacked(job), start, count)


@contextlib.contextmanager
def processes(job: Job, workers: int) -> Iterator[Executor]:
    global _last_used
    from joblib.externals.loky import get_reusable_executor

    pickled = packed(job)
    # Ctrl-C reaches the whole family, and only the parent should answer it.
    pool = get_reusable_executor(
        workers,
        timeout=_IDLE_SECONDS,
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    )
    unfinished: set[Future[Any]] = set()

    def submit(start: int, count: int) -> Future[Any]:
        unfinished.add(future := pool.submit(_work, pickled, start, count))
        future.add_done_callback(unfinished.discard)
        return future

    try:
        yield Executor(submit, lambda: workers, _TASK_SECONDS, cancels=False)
    except BrokenExecutor:
        raise InputError(
            "A process died while it played: run with workers=1 to see what the game's code does."
        ) from None
    finally:
        _last_used = time.monotonic()
        if not all(future.done() for future in list(unfinished)):
            # A long game would otherwise hold up the next run, or the exit.
            pool.shutdown(kill_workers=True)
            _last_used = -float("inf")
