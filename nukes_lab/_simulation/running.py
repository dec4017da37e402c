"""Running a job to its end, into memory or into a folder of parts."""

import contextlib
import sys
import time
from collections.abc import Callable, Generator
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from nukes_lab._core.batch import Parallel
from nukes_lab._core.progress import watched
from nukes_lab._core.running import RunOptions
from nukes_lab._simulation import processes
from nukes_lab._simulation.cluster import cluster
from nukes_lab._simulation.parts import Parts
from nukes_lab._simulation.workers import Job, batches, threads

# Processes take about a second to start, which shorter work does not repay.
_SECONDS_ALONE = 0.5


def _rows(
    job: Job, parallel: Parallel, wanted: range, run: RunOptions
) -> Generator[NDArray[Any], None, None]:
    if run.client is not None:
        executor = cluster(job, run.client)
    elif parallel is Parallel.NOT or run.cores == 1:
        yield from batches(job, wanted, None, run)
        return
    elif parallel is Parallel.ON_THREADS:
        if wanted.start == 0:
            # The first row may compile, which only this thread can be interrupted in.
            yield from batches(job, wanted[:1], None, run)
            wanted = wanted[1:]
        executor = threads(job, run.cores)
    else:
        if run.workers is None and not processes.are_running():
            deadline = time.monotonic() + _SECONDS_ALONE
            for rows in batches(job, wanted, None, run):
                yield rows
                wanted = wanted[len(rows) :]
                if time.monotonic() > deadline:
                    break
        executor = processes.processes(job, run.cores)
    if wanted and not run.stopping:
        with executor as entered:
            yield from batches(job, wanted, entered, run)


def run_job(
    job: Job,
    parallel: Parallel,
    total: int,
    run: RunOptions,
    store: Parts | list[NDArray[Any]],
    as_frame: Callable[[NDArray[Any], int], pd.DataFrame],
    *,
    done: int = 0,
    unit: str = "games",
) -> None:
    """Add the rows up to `total` that the parts lack, or those from `done` on to the list.

    If it is stopped, the store holds all that was finished, and `run` is marked as interrupted.
    """
    gaps = store.gaps(total) if isinstance(store, Parts) else [range(done, total)]
    done, was_interrupted = total - sum(map(len, gaps)), run.interrupted
    with run.interruptible(), watched(run.progress, total, unit) as report:
        for gap in gaps:
            sink = (
                store.writer(gap.start, as_frame)
                if isinstance(store, Parts)
                else contextlib.nullcontext(store.append)
            )
            with sink as keep, contextlib.closing(_rows(job, parallel, gap, run)) as source:
                for rows in source:
                    keep(rows)
                    done += len(rows)
                    report(done)
    if run.interrupted and not was_interrupted:
        print(f"Interrupted after {done:,} of {total:,} {unit}.", file=sys.stderr)
    if done < total:
        run.mark_interrupted()
