"""Counting what happened in a run's games, by playing them again."""

import weakref
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.progress import Progress, watched
from nukes_lab._games.nukes.analyses.surveys import Survey, survey
from nukes_lab._simulation.results import Results, first_games, lines_of
from nukes_lab._simulation.study import checked_games

REPLAYED = 2_000


@dataclass(frozen=True)
class Observation:
    games: int
    variety: float
    totals: Survey
    # By home and way: the earliest turn of such a threat (0 for none), and a game that shows it.
    earliest: NDArray[np.int64]
    shown_by: NDArray[np.int64]


# Reachability and exposure ask for the same replay.
_latest: weakref.WeakKeyDictionary[Results, Observation] = weakref.WeakKeyDictionary()


def observe(results: Results, most: int, progress: Progress) -> Observation:
    """Totals over the first games of a run, which are as fair a sample as any."""
    games = first_games(results, checked_games(most, "The number of games to replay"))
    if results in _latest and _latest[results].games == len(games):
        return _latest[results]
    surveys = (survey(opening, line) for opening, line in lines_of(results, games))
    totals: list[NDArray[np.int64]] = []
    with watched(progress, len(games), "games", "Replaying") as report:
        for done, (game, seen) in enumerate(zip(games["game"], surveys, strict=True), start=1):
            if not totals:
                totals = [np.zeros(part.shape, np.int64) for part in seen]
                earliest, shown_by = np.zeros((2, *seen.threatened.shape), np.int64)
            for total, part in zip(totals, seen, strict=True):
                total += part
            turn = seen.threats.argmax(axis=2) + 1
            sooner = seen.threatened & ((earliest == 0) | (turn < earliest))
            earliest[sooner], shown_by[sooner] = turn[sooner], game
            report(done)
    variety = games["fingerprint"].nunique() / len(games)
    _latest[results] = Observation(len(games), variety, Survey(*totals), earliest, shown_by)
    return _latest[results]
