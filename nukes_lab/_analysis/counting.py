"""Counting a run's wins, draws and endings."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nukes_lab._analysis.intervals import shares
from nukes_lab._core.batch import ROTATE
from nukes_lab._core.game import UNFINISHED
from nukes_lab._simulation.results import Results, counts_by, study_of, tally_of, variety_of

DRAW = "draw"
# With more of the games unfinished than this, the rest say too little about the set-up.
_MOST_UNFINISHED = 0.2


def wins_of(results: Results) -> NDArray[np.int64]:
    """Count the wins by the players' turn at their nets, by starter and by winning player.

    A player goes by the seat in which they began, which the pie rule may have them leave.
    """
    study, won = study_of(results), tally_of(results).query("winner >= 0")
    wins = np.zeros((study.batch.nets, study.setup.seats, study.setup.seats), np.int64)
    np.add.at(wins, (won["net_index"], won["first"], won["winner"] ^ won["taken"]), won["games"])
    return wins


def wins_by_player(results: Results) -> NDArray[np.int64]:
    """Count the wins of each of the run's policies, whatever seat it ended in."""
    return wins_of(results).sum(axis=(0, 1))


def in_order_of_play(wins: NDArray[np.int64]) -> NDArray[np.int64]:
    """Turn `wins_of` into counts by the nets' turn and by the winner's place after the starter."""
    return np.sum(
        [np.roll(wins[:, first], -first, axis=1) for first in range(wins.shape[1])], axis=0
    )


def starters_in(results: Results) -> list[int]:
    if results.first == ROTATE:
        return list(range(study_of(results).setup.seats))
    return sorted(set(tally_of(results)["first"].tolist()))


def unfinished_in(results: Results) -> int:
    return int(counts_by(results, "ending").get(UNFINISHED, 0))


def drawn_in(results: Results) -> int:
    return int(counts_by(results, "winner").get(-1, 0)) - unfinished_in(results)


def is_stalled(results: Results) -> bool:
    return unfinished_in(results) > _MOST_UNFINISHED * len(results)


def is_mostly_drawn(results: Results) -> bool:
    return 2 * drawn_in(results) > len(results)


def endings_of(results: Results) -> pd.DataFrame:
    """Give the share of games that each ending had, with all draws as one."""
    counts = dict.fromkeys(study_of(results).setup.endings, 0)
    decided = tally_of(results).query("winner >= 0")
    counts |= decided.groupby("ending", observed=True)["games"].sum().to_dict()
    if UNFINISHED in counts or unfinished_in(results):
        counts[UNFINISHED] = unfinished_in(results)
    counts[DRAW] = counts.pop(DRAW, 0) + drawn_in(results)
    columns = shares([*counts.values()], len(results), results.players, variety=variety_of(results))
    return pd.DataFrame({"ending": list(counts), **columns})
