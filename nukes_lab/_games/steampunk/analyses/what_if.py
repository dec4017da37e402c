"""The before and after of changing a figure or a hex."""

from dataclasses import dataclass

import pandas as pd

from nukes_lab._analysis.causes import is_clear
from nukes_lab._analysis.intervals import difference, points
from nukes_lab._analysis.phrases import share_of_games
from nukes_lab._core.wording import listed, opening
from nukes_lab._games.steampunk.analyses.trials import Plan, Trials
from nukes_lab._games.steampunk.analyses.words import lines, marks, share_row, under
from nukes_lab._games.steampunk.setup import SteampunkSetup


@dataclass(frozen=True, repr=False, eq=False)
class Effect:
    """`setup` is the changed scenario. The tables have a row for each way of playing.

    `before` and `after` are seat 0's shares of the wins, and `table` is the difference.
    """

    setup: SteampunkSetup
    before: pd.DataFrame
    after: pd.DataFrame
    table: pd.DataFrame

    @property
    def findings(self) -> list[str]:
        side, rows = self.setup.homes[0], self.table.to_dict("records")
        if not rows[0]["games"] or not rows[0]["games_before"]:
            return ["No battle had a winner, before the change or after it."]
        ways = [is_clear(row) * (1 if row["change"] > 0 else -1) for row in rows]
        verb = {1: "helps", -1: "hurts", 0: "has no clear effect on"}[ways[0]]
        said = [
            f"The change {verb} the {side} side. {opening(under(rows[0]))}, that side won "
            f"{share_of_games(self.before.iloc[0])} before it, and "
            f"{share_of_games(self.after.iloc[0])} after it: {points(rows[0])}."
        ]
        others = [f"{points(row)} {under(row)}" for row in rows[1:] if row["games"]]
        if others:
            hangs = any(way not in (0, ways[0]) for way in ways)
            lead = "That hangs on the way of playing" if hangs else "Other ways of playing give"
            said.append(f"{lead}{':' * hangs} {listed(others)}.")
        return said

    def __repr__(self) -> str:
        return lines(self.setup.notice, *self.findings, *marks(self.setup.scenario.units.values()))


def effect_of(trials: Trials, changed: SteampunkSetup, plan: Plan) -> Effect:
    def measured(path: int, setup: SteampunkSetup) -> pd.DataFrame:
        rows = []
        for number, (tactics, games) in enumerate(plan):
            wins = trials.part(path, number).on(setup).wins(tactics, setup.scenario.forces, games)
            rows.append(
                share_row(wins[0], wins.sum(), tactics.name, len(plan) - 1 if number else 1)
            )
        return pd.DataFrame(rows)

    before, after = measured(0, trials.setup), measured(1, changed)
    return Effect(changed, before, after, pd.DataFrame(difference(before, after)))
