"""What each unit of a scenario does in its battles."""

import numpy as np
import pandas as pd

from nukes_lab._analysis.intervals import mean
from nukes_lab._games.steampunk.analyses.trials import Tactics, Trials
from nukes_lab._games.steampunk.analyses.words import share_row
from nukes_lab._games.steampunk.drawing.card import summary


def deeds_of(trials: Trials, tactics: Tactics, games: int) -> pd.DataFrame:
    """Give the points of harm that each unit `dealt` a battle, and the `share` that it survived."""
    scenario = trials.setup.scenario
    played = trials.match(tactics, scenario.forces, games)
    units, rows = np.concatenate([one.units for one in played]), []
    for rank, name in enumerate(played[0].ids):
        unit, did = scenario.units[name], units[:, rank]
        dealt = mean(did["dealt"], np.ones(len(did)), tactics.name)
        rows.append(
            {"seat": played[0].seats[rank], "unit": name, "what": summary(unit)}
            | {"points": unit.points, "dealt": dealt.value}
            | {"dealt_low": dealt.low, "dealt_high": dealt.high}
            | share_row(did["survived"].sum(), len(did), tactics.name)
        )
    return pd.DataFrame(rows).sort_values("seat", kind="stable", ignore_index=True)
