"""Which side is favoured, with its army told apart from its home."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from nukes_lab._analysis.causes import Row
from nukes_lab._games.steampunk.analyses.mixed_armies import seated
from nukes_lab._games.steampunk.analyses.trials import Plan, Trials, work_of
from nukes_lab._games.steampunk.analyses.words import (
    lean,
    lines,
    marks,
    other_ways,
    share_row,
    share_under,
)
from nukes_lab._games.steampunk.setup import SteampunkSetup

AS_IT_IS, ARMY, HOME = "as it is", "army", "home"
_COLUMNS = ["measure", "share", "low", "high", "games", "players"]
# An interval that reaches this far from even could hide an edge that matters.
_VAGUE = 0.1


@dataclass(frozen=True, repr=False, eq=False)
class Sides:
    """`table` has seat 0's share of the wins under each way of playing, in three measures.

    They are the scenario "as it is", its "army" from both homes, and its "home" when each army
    meets itself.
    """

    setup: SteampunkSetup
    table: pd.DataFrame

    def rows(self, measure: str) -> tuple[str, list[Row]]:
        """Name the side that the leading players favour, and give its shares."""
        rows = self.table[self.table["measure"] == measure]
        if seat := int(rows["share"].iloc[0] < 0.5):
            rows = rows.assign(share=1 - rows["share"], low=1 - rows["high"], high=1 - rows["low"])
        return self.setup.homes[seat], rows.to_dict("records")

    def finding(self, measure: str, in_brief: bool = False) -> str:
        side, rows = self.rows(measure)
        if not (lead := rows[0])["games"]:
            return "No battle had a winner."
        mark = "*" * self.setup.scenario.forces[self.setup.homes.index(side)].is_inexact
        subject, better, neither, condition = {
            AS_IT_IS: (f"{side} side{mark}", "favoured", "side is clearly favoured", ""),
            ARMY: (f"{side} army{mark}", "the stronger", "army is clearly stronger", _ARMY),
            HOME: (f"{side} home", "the better ground", "home is clearly better", _HOME),
        }[measure]
        figure = f"wins {share_under(lead)}"
        others = other_ways(rows, in_brief)
        if lean(lead):
            return f"The {subject} is {better}: {condition}it {figure}. {others}".strip()
        few = ", though these games are few" * (lead["high"] - 0.5 > _VAGUE)
        return f"Neither {neither}{few}: {condition}the {subject} {figure}. {others}".strip()

    @property
    def findings(self) -> list[str]:
        return [self.finding(measure) for measure in (AS_IT_IS, ARMY, HOME)]

    def __repr__(self) -> str:
        return lines(self.setup.notice, *self.findings, *marks(self.setup.scenario.units.values()))


_ARMY, _HOME = "fighting from both homes in turn, ", "with the same army on both sides, "


def sides_work(plan: Plan) -> float:
    return 1.5 * work_of(plan)


def sides_of(trials: Trials, plan: Plan) -> Sides:
    """Each way of playing has half its games with the homes swapped, and half as many again."""
    rows, forces = [], trials.setup.scenario.forces
    for number, (tactics, games) in enumerate(plan):
        wins = trials.part(number).both_ways(tactics, forces, games)
        # A much stronger army would win from either home, and so hide any edge of the ground.
        homes = np.sum(
            [
                trials.part(number, 2 + n).wins(
                    tactics, [seated(one, 0), seated(one, 1)], -(-games // 4)
                )
                for n, one in enumerate(forces)
            ],
            axis=0,
        )
        counts = {
            AS_IT_IS: (wins[0, 0], wins[0].sum()),
            ARMY: (wins[:, 0].sum(), wins.sum()),
            HOME: (homes[0], homes.sum()),
        }
        claims = len(plan) - 1 if number else 1
        rows += [{"measure": m} | share_row(*n, tactics.name, claims) for m, n in counts.items()]
    return Sides(trials.setup, pd.DataFrame(rows)[_COLUMNS])
