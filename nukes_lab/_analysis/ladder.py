"""Every figure for weak, middling and strong play, side by side."""

from collections.abc import Mapping

import pandas as pd

from nukes_lab._analysis.balance import Balance
from nukes_lab._analysis.qualities import QUALITY_COLUMNS, as_qualities, measure_qualities
from nukes_lab._core.running import RunOptions


def side_by_side(
    found: Balance, more: Mapping[str, pd.DataFrame], replayed: int, run: RunOptions
) -> pd.DataFrame:
    """Give a row for each level and measure. `more` has, by level, shares with a `measure`."""
    tables = []
    for level, results in found.results.items():
        one = found.advantages[level]
        parts = [
            one.table.assign(measure="wins: " + one.table["who"]),
            *([] if one.pie is None else [one.pie]),
            one.endings.assign(measure="ending: " + one.endings["ending"]),
            *([more[level]] if level in more else []),
        ]
        skill_games = 0 if run.interrupted else len(results) // 6
        parts = [*map(as_qualities, parts), measure_qualities(results, replayed, skill_games, run)]
        tables += [part.assign(rung=level) for part in parts]
    return pd.concat(tables, ignore_index=True)[["rung", *QUALITY_COLUMNS]]
