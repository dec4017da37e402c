"""Running a batch of games."""

import contextlib
import sys
import threading
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from nukes_lab._board.layout import Layout
from nukes_lab._errors import whole_number
from nukes_lab._files import PathLike
from nukes_lab._games.standard.rules import Rules
from nukes_lab._policies.players import PolicyLike
from nukes_lab._progress import Progress, watched
from nukes_lab._simulation import storage
from nukes_lab._simulation.results import Results, as_frame
from nukes_lab._simulation.study import Study
from nukes_lab._simulation.workers import batches, checked_workers


def simulate(
    layout: Layout,
    policies: PolicyLike | Iterable[PolicyLike] = "greedy",
    games: int = 10_000,
    seed: int = 0,
    workers: int | None = None,
    *,
    rules: Rules | Mapping[str, Any] | None = None,
    first: int | str = 0,
    out: PathLike | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
) -> Results:
    """Play games on a layout, on all cores unless `workers` says otherwise.

    `policies` is one a seat, or one for all. `first` is the seat that moves first, or "rotate".
    Game n depends on the seed and n alone. An interrupt, or setting `stop`, returns the games
    played so far. `out` names a folder to store them in. `progress` may be False, or a function
    of (done, total).
    """
    study = Study.checked(layout, rules, policies, seed, first)
    games = whole_number("The number of games", games, 1)
    workers = checked_workers(workers)
    if out is not None:
        storage.claim(out, study, games)
    results = extended(unplayed(study), games, workers, progress, stop)
    if out is not None:
        storage.write_games(out, results.games)
    return results


def unplayed(study: Study) -> Results:
    return Results(study, as_frame(np.zeros(0, study.table.row), study.table.endings), 0)


def extended(
    results: Results,
    games: int,
    workers: int | None,
    progress: Progress = False,
    stop: threading.Event | None = None,
) -> Results:
    """The same run, played on until it has that many games or is stopped."""
    table, done = results._study.table, len(results)
    # Python players hold the GIL, and need not be safe to call from two threads.
    source = batches(
        table.play, done, games, checked_workers(workers) if table.compiled else 1, stop
    )
    parts = [np.zeros(0, table.row)]
    try:
        with contextlib.closing(source), watched(progress, games, "games") as report:
            for rows in source:
                parts.append(rows)
                done += len(rows)
                report(done)
    except KeyboardInterrupt:
        print(f"Interrupted after {done:,} of {games:,} games.", file=sys.stderr)
    frame = as_frame(np.concatenate(parts), table.endings, len(results))
    frame = pd.concat([results.games, frame], ignore_index=True) if len(results) else frame
    return Results(results._study, frame, games)
