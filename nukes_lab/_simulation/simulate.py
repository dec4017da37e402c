"""Running a batch of games."""

import threading
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from nukes_lab._core.files import PathLike
from nukes_lab._core.progress import Progress
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.rules import RulesLike
from nukes_lab._games.nukes.engine.setting import in_edition
from nukes_lab._games.nukes.players.players import PolicyLike
from nukes_lab._simulation import storage
from nukes_lab._simulation.results import Results, lines_of
from nukes_lab._simulation.running import run
from nukes_lab._simulation.study import Study, checked_games
from nukes_lab._simulation.workers import Crew

_SPOT_CHECKS = 3


def simulate(
    layout: Layout,
    policies: PolicyLike | Iterable[PolicyLike] = "greedy",
    games: int = 10_000,
    seed: int = 0,
    workers: int | None = None,
    *,
    rules: RulesLike = None,
    first: int | str = 0,
    out: PathLike | None = None,
    client: Any = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
) -> Results:
    """Play games on a layout, on all cores unless `workers` says otherwise.

    `policies` is one a seat, or one for all. `first` is the seat that moves first, or "rotate".
    Game n depends on the seed and n alone. An interrupt, or setting `stop`, returns the games
    played so far. `out` names a folder that they are written to as they finish; the same call
    goes on from there. `client` is a dask.distributed Client to play on. `progress` may be False,
    or a function of (done, total).
    """
    study = Study.checked(in_edition(layout, edition, rules), rules, policies, seed, first)
    return played(study, checked_games(games), Crew(workers, client, stop), progress, out)


def played(
    study: Study, games: int, crew: Crew, progress: Progress, out: PathLike | None
) -> Results:
    if out is None:
        return extended(unplayed(study), games, crew, progress)
    with storage.claimed_parts(out, study, games) as parts:
        if not study.table.compiled:
            # A function is stored by name alone, so only its games show whether it is the same.
            stored = Results(study, parts, games)
            list(lines_of(stored, stored._head(_SPOT_CHECKS)))
        stopped = run(study, games, _fit(crew, study), progress, parts, study.as_frame)
    return Results(study, parts, games, _stopped=stopped)


def unplayed(study: Study) -> Results:
    return Results(study, study.no_games(), 0)


def extended(results: Results, games: int, crew: Crew, progress: Progress = False) -> Results:
    """The same run, played on until it has that many games or is stopped."""
    study = results._study
    held = [np.zeros(0, study.table.row)]
    stopped = run(
        study, games, _fit(crew, study), progress, held, study.as_frame, done=len(results)
    )
    frame = study.as_frame(np.concatenate(held), len(results))
    frame = pd.concat([results.games, frame], ignore_index=True) if len(results) else frame
    return Results(study, frame, games, _stopped=stopped)


def cut_short(results: Results, games: int) -> Results:
    """These games, as all that was played of so many."""
    return Results(results._study, results.games, games)


def _fit(crew: Crew, study: Study) -> Crew:
    """Python players hold the GIL, and need not be safe to call from two threads."""
    return crew if study.table.compiled else replace(crew, workers=1)
