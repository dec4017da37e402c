"""Army against army, from both homes."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from nukes_lab._analysis.causes import Row
from nukes_lab._core.wording import one_line, opening
from nukes_lab._games.steampunk.analyses.mixed_armies import seated
from nukes_lab._games.steampunk.analyses.trials import Plan, Trials
from nukes_lab._games.steampunk.analyses.words import (
    INEXACT,
    lean,
    lines,
    other_ways,
    share_row,
    share_under,
)
from nukes_lab._games.steampunk.scenario.building import Force
from nukes_lab._games.steampunk.setup import SteampunkSetup

MOST_ARMIES = 24


@dataclass(frozen=True, repr=False, eq=False)
class ArmyTable:
    """`table` has each `army`'s share of the wins against each `rival`, on `setup`'s board.

    `grid` shows the leading players' shares, with a row for each army.
    """

    setup: SteampunkSetup
    points: Mapping[str, int]
    table: pd.DataFrame
    notice: str | None

    def rows(self, army: str, rival: str) -> list[Row]:
        """Give a row for each way of playing."""
        table = self.table
        return table[(table["army"] == army) & (table["rival"] == rival)].to_dict("records")

    @property
    def grid(self) -> pd.DataFrame:
        lead = self.table[self.table["players"] == self.table["players"].iloc[0]]
        names = list(self.points)
        return lead.pivot(index="army", columns="rival", values="share").loc[names, names]

    def finding(self, army: str, rival: str) -> str:
        rows = self.rows(army, rival)
        verb = {1: "beats", -1: "loses to", 0: "is not clearly better or worse than"}[lean(rows[0])]
        figure = f"it wins {share_under(rows[0])}"
        return (
            f"{opening(army)} {verb} {rival}: {figure}. {other_ways(rows, in_brief=True)}".strip()
        )

    @property
    def findings(self) -> list[str]:
        grid = self.grid
        return [
            self.finding(*((a, b) if not grid.loc[a, b] < 0.5 else (b, a)))
            for a, b in itertools.combinations(self.points, 2)
        ]

    def __repr__(self) -> str:
        sizes = ", ".join(f"{name} {points}" for name, points in self.points.items())
        basis = f"Each pair fought from both homes in turn. Their points: {sizes}."
        mark = INEXACT * any(name.endswith("*") for name in self.points)
        return lines(self.notice, *self.findings, basis, mark)


def titled(name: str, force: Force) -> str:
    return one_line(name) + "*" * force.is_inexact


def army_table_of(
    trials: Trials,
    armies: Mapping[str, Force],
    plan: Plan,
    notice: str | None,
    others_play: Sequence[str] | None = None,
) -> ArmyTable:
    """The other ways of playing repeat the matches of `others_play`, or by default all."""
    rows, pairs = [], list(itertools.combinations(armies, 2))
    for at, (one, other) in enumerate(pairs):
        is_repeated = others_play is None or one in others_play or other in others_play
        forces = [seated(armies[one], 0), seated(armies[other], 1)]
        for number, (tactics, games) in enumerate(plan if is_repeated else plan[:1]):
            wins = trials.part(at, number).both_ways(tactics, forces, games).sum(axis=0)
            claims = len(pairs) * (len(plan) - 1 if number else 1)
            rows += [
                {"army": army, "rival": rival} | share_row(won, wins.sum(), tactics.name, claims)
                for army, rival, won in ((one, other, wins[0]), (other, one, wins[1]))
            ]
    points = {name: force.points for name, force in armies.items()}
    return ArmyTable(trials.setup, points, pd.DataFrame(rows), notice)
