"""What the pie rule did: how often the players changed seats, and whether they chose well."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nukes_lab._analysis.intervals import ALPHA, percent, shares
from nukes_lab._analysis.verdicts import FAIR, judged
from nukes_lab._simulation.results import Results, counts_by, study_of, tally_of, variety_of

TAKEN, OPENING_SIDE = "pie taken", "wins: the side that opened"
SIDE_IN_DOUBT = (
    "One side may be the better by more than the margin, and a second player who always chose it "
    "would then be ahead: more games will tell."
)


def pie_table(results: Results, anytime: bool) -> pd.DataFrame | None:
    """Give the share of games with a take, and the wins of each side, whoever ended up with it."""
    if not study_of(results).setup.has_pie:
        return None
    wins = wins_by_side(results)
    rows = {
        TAKEN: (int(counts_by(results, "taken").get(1, 0)), len(results)),
        OPENING_SIDE: (wins.trace(), wins.sum()),
        "wins: the side of seat 0": (wins[:, 0].sum(), wins.sum()),
    }
    hits, games = zip(*rows.values(), strict=True)
    columns = shares(hits, games, results.players, ALPHA, variety_of(results), anytime)
    return pd.DataFrame({"measure": list(rows), **columns})


def wins_by_side(results: Results) -> NDArray[np.int64]:
    """Count the wins by starter and by winning seat, whoever sat there at the end."""
    seats, won = study_of(results).setup.seats, tally_of(results).query("winner >= 0")
    wins = np.zeros((seats, seats), np.int64)
    np.add.at(wins, (won["first"], won["winner"]), won["games"])
    return wins


def _can_judge_choices(results: Results) -> bool:
    # Between unlike players, a side's wins do not tell how the other one would have fared with it.
    study = study_of(results)
    return study.setup.has_pie and len(set(study.players)) == 1


def may_favour_a_side(results: Results, margin: float, alpha: float, anytime: bool) -> bool:
    """Say whether always choosing one side may yet beat the margin, so that fair is not proven."""
    if not _can_judge_choices(results):
        return False
    wins = wins_by_side(results)
    hits = [wins.trace(), wins[:, 0].sum()]
    columns = shares(hits, wins.sum(), results.players, alpha, variety_of(results), anytime)
    return set(judged(columns["low"], columns["high"], 0.5, margin)) != {FAIR}


def missed_choice(results: Results, margin: float, alpha: float, anytime: bool) -> str | None:
    """Say so if always taking, or never, would surely beat both the margin and these players.

    A second player who chooses by the toss of a coin wins half the games on any board at all.
    """
    if not _can_judge_choices(results):
        return None
    wins, won = wins_by_side(results), tally_of(results).query("winner >= 0")
    opener_lost = won[(won["winner"] ^ won["taken"]) != won["first"]]
    for first, by_side in enumerate(wins):
        chosen = opener_lost["games"][opener_lost["first"] == first].sum()
        hits, variety = [by_side.max(), chosen], variety_of(results)
        columns = shares(hits, by_side.sum(), results.players, alpha, variety, anytime)
        fixed, actual = pd.DataFrame(columns).to_dict("records")
        if fixed["low"] > max(0.5 + margin, actual["share"]):
            way = "always" if by_side.argmax() == first else "never"
            return (
                f"These players use the pie rule badly, so an even share proves nothing. When seat "
                f"{first} opens, the second player wins {percent(actual)}, and by {way} taking "
                f"would win {percent(fixed)}."
            )
    return None
