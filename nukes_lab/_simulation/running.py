"""Running a job to its end, into memory or into a folder of parts."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from nukes_lab._core.progress import Progress, watched
from nukes_lab._simulation.cluster import cluster
from nukes_lab._simulation.parts import Parts
from nukes_lab._simulation.workers import Crew, Job, batches, checked_workers, threads


def _rows(job: Job, wanted: range, crew: Crew) -> Iterator[NDArray[Any]]:
    workers = checked_workers(crew.workers)
    if crew.client is None and (workers == 1 or wanted.start == 0):
        # The first row may compile, which only this thread can be interrupted in.
        alone = wanted if workers == 1 else wanted[:1]
        yield from batches(job, alone, None, crew.stop)
        wanted = wanted[len(alone) :]
    if wanted:
        with threads(job, workers) if crew.client is None else cluster(job, crew.client) as hands:
            yield from batches(job, wanted, hands, crew.stop)


def run(
    job: Job,
    total: int,
    crew: Crew,
    progress: Progress,
    store: Parts | list[NDArray[Any]],
    as_frame: Callable[[NDArray[Any], int], pd.DataFrame],
    *,
    done: int = 0,
    unit: str = "games",
) -> bool:
    """Add the rows up to `total` that the parts lack, or those from `done` on to the list.

    An interrupt ends it quietly, with the store holding all that was finished, and gives True.
    """
    gaps = store.gaps(total) if isinstance(store, Parts) else [range(done, total)]
    done = total - sum(map(len, gaps))
    try:
        with watched(progress, total, unit) as report:
            for gap in gaps:
                sink = (
                    store.writer(gap.start, as_frame)
                    if isinstance(store, Parts)
                    else contextlib.nullcontext(store.append)
                )
                with sink as keep, contextlib.closing(_rows(job, gap, crew)) as source:  # type: ignore[type-var]
                    for rows in source:
                        keep(rows)
                        done += len(rows)
                        report(done)
    except KeyboardInterrupt:
        print(f"Interrupted after {done:,} of {total:,} {unit}.", file=sys.stderr)
        return True
    return False
