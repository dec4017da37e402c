"""A scenario at its fair prices, confirmed on fresh armies."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nukes_lab._analysis.verdicts import MARGIN, UNFAIR, judged
from nukes_lab._core.wording import counted
from nukes_lab._games.steampunk.analyses.fair_prices import Values
from nukes_lab._games.steampunk.analyses.mixed_armies import Pool, forces_of
from nukes_lab._games.steampunk.analyses.prices import Prices, label, likeliest, pool_of
from nukes_lab._games.steampunk.analyses.refitting import refitted, scaled, worth_of
from nukes_lab._games.steampunk.analyses.remedies import raced
from nukes_lab._games.steampunk.analyses.sides import Sides, sides_of, sides_work
from nukes_lab._games.steampunk.analyses.trials import Plan, Tactics, Trials, work_of
from nukes_lab._games.steampunk.analyses.words import INEXACT, lean, lines, share_row, share_under
from nukes_lab._games.steampunk.scenario.army_changes import changes_between
from nukes_lab._games.steampunk.scenario.items import Item, cost_of, with_costs
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.setup import SteampunkSetup

OLD, NEW = "old", "new"
# The parts of the games for a look at a refit, and for the race among those around it.
_A_LOOK, _A_RACE = 0.75, 3.0
# How far around it each race goes, as a share of an army. A share this near to even ends them.
_SPREADS, _FIELD, _NEAR = (0.09, 0.04), 13, 0.02
# In the samples, the log odds of winning are about so many times a lead in worth.
_STEEPNESS = 10.0
_LIKE_POINTS = 0.05
_USELESS = " No price is lower than one point, so that item needs better figures."
_HOPELESS = " Whole points may be too coarse here, or a unit's worth may hang on what it meets."


@dataclass(frozen=True, repr=False, eq=False)
class Repricing:
    """`setup` has the new prices, and armies that `steps` have evened within their budgets.

    `prices` has each item's `old` and `new` cost. `table` is from fresh mixed armies of equal
    points, at the old `prices` and at the new: the share of wins of the army with more of an
    `item`. `sides` measures the new scenario.
    """

    setup: SteampunkSetup
    prices: pd.DataFrame
    steps: tuple[str, ...]
    table: pd.DataFrame
    sides: Sides

    @property
    def new_prices(self) -> list[str]:
        changed = self.prices[self.prices[OLD] != self.prices[NEW]].to_dict("records")
        return [f"{label(row)}: {row[NEW]}, where it was {row[OLD]}" for row in changed]

    @property
    def costs(self) -> str:
        mine, theirs = (force.points for force in self.setup.scenario.forces)
        why = " The cheaper one needs no more, since it suits this enemy or this ground."
        is_unlike = abs(mine - theirs) > _LIKE_POINTS * max(mine, theirs)
        is_even = not lean(self.sides.table.iloc[0].to_dict())
        return f"The armies then cost {mine} and {theirs} points." + why * (is_unlike and is_even)

    def finding(self, prices: str) -> str:
        """Say how far mixed armies of equal points are from even, at the old or the new prices."""
        rows = self.table[(self.table["prices"] == prices) & (self.table["games"] > 0)]
        if rows.empty:
            return f"At the {prices} prices, no battle between unlike armies had a winner."
        # The surest lean, which a rare item's wide interval cannot fake.
        sureness = (rows["share"] - 0.5).abs() - (rows["high"] - rows["low"]) / 2
        worst = rows.loc[sureness.idxmax()].to_dict()
        leaning = judged(rows["low"], rows["high"], 0.5, MARGIN).count(UNFAIR)
        tilt = f"{leaning} of {counted(len(rows), 'item')}" if leaning else "no item"
        hopeless = _USELESS if worst["points"] <= 1 and worst["share"] < 0.5 else _HOPELESS
        return (
            f"At the {prices} prices, {tilt} clearly made battles unfair between fresh armies of "
            f"equal points. At worst, the army with more {label(worst)} won {share_under(worst)}."
        ) + hopeless * bool(leaning and prices == NEW)

    @property
    def findings(self) -> list[str]:
        return [self.finding(OLD), self.finding(NEW)]

    def __repr__(self) -> str:
        return lines(
            self.setup.notice,
            "New prices:" if self.new_prices else "No price is changed.",
            *(f"  {line}" for line in self.new_prices),
            *self.findings,
            "To refit the armies:" if self.steps else "",
            *(f"  {step}" for step in self.steps),
            self.costs,
            *self.sides.findings,
            INEXACT * bool(self.prices["notes"].any()),
        )


def repricing_work(plan: Plan) -> float:
    evening = _A_LOOK + len(_SPREADS) * (_A_RACE + _A_LOOK)
    return sides_work(plan) + (2 + evening) * work_of(plan[:1])


def repricing_of(trials: Trials, found: Prices, plan: Plan) -> Repricing:
    old, pool = found.setup.scenario, pool_of(found)
    worth = dict(zip(pool.items, likeliest(found).tolist(), strict=True))
    priced = with_costs(
        old, {item: scaled(item, cost_of(old, item), worth[item]) for item in worth}
    )
    setup = found.setup.with_scenario(_evened(trials.part(3), priced, worth, *plan[0]))
    new = np.array([cost_of(priced, item).points for item in pool.items], float)
    about = found.table[["item", "kind", "notes"]]
    tilts = [
        about.assign(prices=name, points=points.astype(int)).join(
            _tilts(trials.part(path), pool, points, *plan[0])
        )
        for path, (name, points) in enumerate({OLD: pool.listed, NEW: new}.items())
    ]
    both = {OLD: found.table["cost"], NEW: [str(cost_of(priced, item)) for item in pool.items]}
    return Repricing(
        setup,
        about.assign(**both),
        tuple(changes_between(priced, setup.scenario)),
        pd.concat(tilts, ignore_index=True),
        sides_of(trials.part(2).on(setup), plan),
    )


def _evened(
    trials: Trials, priced: Scenario, worth: Mapping[Item, float], tactics: Tactics, games: int
) -> Scenario:
    """Race several refits, since prices know nothing of the homes, or of how two armies meet."""
    start, best, gaps = priced, refitted(priced, worth, 0.0), dict[Scenario, float]()
    for number, spread in enumerate([*_SPREADS, None]):
        wins = 1 + trials.part(number, 0).wins(tactics, best.forces, math.ceil(_A_LOOK * games))
        gaps[best] = abs(wins[0] / wins.sum() - 0.5)
        if spread is None or gaps[best] < _NEAR:
            break
        mine, theirs = (worth_of(worth, *force.units.values()) for force in best.forces)
        lead = np.log(wins[0] / wins[1]) / _STEEPNESS
        lead -= 2 * (mine - theirs) / max(1.0, mine + theirs)
        leads = lead + np.linspace(-spread, spread, _FIELD)
        field = [*dict.fromkeys([best, *(refitted(start, worth, one) for one in leads)])]
        start = best = raced(trials.part(number, 1), tactics, field, round(_A_RACE * games), 1)[0]
    return min(gaps, key=gaps.__getitem__)


def _tilts(
    trials: Trials, pool: Pool, points: Values, tactics: Tactics, games: int
) -> pd.DataFrame:
    """Each battle has its own pair of armies, so that all are independent."""
    rng, prices = np.random.default_rng(trials.seed), np.maximum(points, pool.is_type)
    size, units = pool.size(prices), pool.at(prices)
    pairs = [[pool.drawn_exactly(rng, prices, size) for _ in range(2)] for _ in range(games)]
    played = trials.each(tactics, [forces_of(units, *pair) for pair in pairs], 1)
    winners = np.array([one.winner[0] for one in played])[:, None]
    more = np.array([pool.counts[a].sum(axis=0) - pool.counts[b].sum(axis=0) for a, b in pairs])
    counts = (more != 0) & (winners >= 0)
    wins = counts & ((more < 0) == winners)
    both = zip(wins.sum(axis=0), counts.sum(axis=0), strict=True)
    return pd.DataFrame([share_row(*one, tactics.name, len(pool.items)) for one in both])
