"""Running a batch of games."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nukes_lab._core.batch import LINE, First
from nukes_lab._core.effort import Tier
from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import InputError
from nukes_lab._core.files import PathLike
from nukes_lab._core.policy import PolicyLike
from nukes_lab._core.progress import Progress, watched
from nukes_lab._core.running import RunOptions
from nukes_lab._simulation import storage
from nukes_lab._simulation.hooks import is_position, setup_at
from nukes_lab._simulation.results import Results, first_games, played_again
from nukes_lab._simulation.running import run_job
from nukes_lab._simulation.stores import InMemory
from nukes_lab._simulation.study import Study, checked_games

_SPOT_CHECKS = 3
# In memory, so many of a slow run's first games keep their actions.
_LINES_KEPT = 20_000


def simulate(
    layout: Any,
    policies: PolicyLike | Iterable[PolicyLike] | None = None,
    games: int = 10_000,
    seed: int = 0,
    workers: int | None = None,
    *,
    rules: Any = None,
    first: First = None,
    out: PathLike | None = None,
    client: Any = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
) -> Results:
    """Play games on a layout, any set-up or a position, on all cores unless `workers` is given.

    `policies` is one a seat, or one for all: by default "greedy", or "random" in a game without
    it. `first` is the seat that moves first, or "rotate": by default 0, unless the game decides.
    Game n depends on the seed and n alone. An interrupt, or setting `stop`, returns the games
    played so far. `out` names a folder that they are written to as they finish; the same call
    goes on from there. `client` is a dask.distributed Client to play on. `progress` may be False,
    or a function of (done, total).
    """
    is_begun = is_position(layout)
    if is_begun:
        _check_start(layout, {"rules": rules, "first": first, "edition": edition})
    setup = setup_at(layout) if is_begun else resolve(layout, rules, edition)
    policies = setup.usual_player(Tier.SCRIPTED) if policies is None else policies
    study, games = Study.checked(setup, policies, seed, first), checked_games(games)
    study = replace(study, first=None, starts=(layout,)) if is_begun else study
    with RunOptions(workers, progress, stop, client) as run:
        return run_study(study, games, run, out)


def _check_start(game: Any, settled: Mapping[str, Any]) -> None:
    if game.result is not None:
        raise InputError(f"This game is over ({game.result}), so there is nothing to play.")
    for name, value in settled.items():
        if value is not None:
            raise InputError(f"A position has its rules and its mover, so leave `{name}` out.")


def run_study(study: Study, games: int, run: RunOptions, out: PathLike | None = None) -> Results:
    if out is None:
        return extended(unplayed(study), games, run)
    with storage.claimed_parts(out, study, games) as parts:
        if storage.has_functions(study):
            # A function is stored by name alone, so only its games show whether it is the same.
            for row in first_games(Results(study, parts, games), _SPOT_CHECKS).itertuples():
                played_again(study, row.game, row.fingerprint)
        run_job(study, study.batch.parallel, games, run, parts, study.as_frame)
    return Results(study, parts, games, _stopped=run.interrupted)


def run_each(
    studies: Iterable[tuple[Study, int]],
    total: int,
    run: RunOptions,
    shelf: storage.Shelf | None = None,
) -> Iterator[Results]:
    """Play each study's games in turn, under one bar of `total` games, until the run is stopped.

    The one that is stopped is given too, if it has any games.
    """
    before = 0
    with watched(run.progress, total, "games") as report:
        part = run.showing(lambda done, _: report(before + done))
        for study, games in studies:
            results = run_study(study, games, part, shelf.folder_for(study) if shelf else None)
            if len(results):
                yield results
            if run.interrupted:
                return
            before += games


def unplayed(study: Study) -> Results:
    return Results(study, InMemory(study.no_games()), 0)


def extended(results: Results, games: int, run: RunOptions) -> Results:
    """Play a run in memory on, until it has that many games or is stopped."""
    rows = more_rows(results, games, run)
    return with_rows(results, rows, games, run.interrupted)


def more_rows(results: Results, games: int, run: RunOptions) -> NDArray[Any]:
    study = results._study
    held = [study.batch.rows([])]
    run_job(study, study.batch.parallel, games, run, held, study.as_frame, done=len(results))
    return np.concatenate(held)


def with_rows(results: Results, rows: NDArray[Any], games: int, stopped: bool = False) -> Results:
    """Add a batch's next rows to a run in memory, of which so many `games` were asked."""
    study, done = results._study, len(results)
    frame, kept = study.as_frame(rows, done), dict(results._store.lines(range(done)))
    if LINE in (rows.dtype.names or ()):
        kept |= zip(range(done, _LINES_KEPT), rows[LINE], strict=False)
    frame = pd.concat([results.games, frame], ignore_index=True) if done else frame
    return Results(study, InMemory(frame, kept), games, _stopped=stopped)


def cut_short(results: Results, games: int) -> Results:
    """Give these games as all that was played of so many."""
    return Results(results._study, results._store, games)
