"""A fair price for each unit, elite and upgrade, and how sure it is."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from nukes_lab._analysis.intervals import ALPHA
from nukes_lab._analysis.verdicts import UNKNOWN
from nukes_lab._core.wording import counted, listed, opening
from nukes_lab._games.steampunk.analyses.fair_prices import GROUPS, Values
from nukes_lab._games.steampunk.analyses.mixed_armies import Pool
from nukes_lab._games.steampunk.analyses.pricing import Fit, fits_of
from nukes_lab._games.steampunk.analyses.trials import Plan, Trials
from nukes_lab._games.steampunk.analyses.words import DEPENDS, INEXACT, lines, under
from nukes_lab._games.steampunk.scenario.building import BuiltUnit
from nukes_lab._games.steampunk.scenario.fields import shown
from nukes_lab._games.steampunk.scenario.items import UNIT, cost_of
from nukes_lab._games.steampunk.setup import SteampunkSetup

CHEAP, DEAR, RIGHT = "too cheap", "too dear", "about right"
# A share of the price, and the least in points. A price is wrong if it is surely out by the first.
# It is about right if it is surely within the second, and so are two ways of playing alike.
_WRONG, _CLOSE = (0.1, 0.5), (0.25, 1.5)
# How far a price that was set by feel is usually out.
_BEFOREHAND = (0.6, 2.0)
# What the players never use on purpose.
_UNUSED = {"hidden": "hiding", "scout": "scouting", "smoke": "smoke"}


@dataclass(frozen=True, repr=False, eq=False)
class Prices:
    """`table` has a row for each `item`: its `listed` points, and its `fair` ones.

    The intervals from `low` to `high` hold all together 95 times in 100. `hangs_on` names the ways
    of playing that surely give another price, and `by_play` has every way's figures.
    """

    setup: SteampunkSetup
    table: pd.DataFrame
    by_play: pd.DataFrame
    _pool: Pool = field(kw_only=True)
    _error: Values = field(kw_only=True)

    @property
    def headline(self) -> str:
        table = self.table
        if table["fair"].isna().all():
            return "No price could be measured: there was too little fighting, or too few battles."
        worst = table.loc[
            (table["fair"] - table["listed"]).abs().sort_values(ascending=False).index
        ]
        said = [
            f"{opening(verdict)}: {_some([*map(label, rows.to_dict('records'))])}."
            for verdict in (CHEAP, DEAR)
            if len(rows := worst[worst["verdict"] == verdict])
        ]
        said = said or ["No price is clearly wrong."]
        counts = table["verdict"].value_counts()
        for verdict, words in (
            (DEPENDS, "depend on the way of playing"),
            (UNKNOWN, "are in doubt"),
        ):
            if verdict in counts:
                said.append(f"Prices that {words}: {counts[verdict]} of {len(table)}.")
        lead = table.iloc[0]
        return " ".join([*said, f"That is from {counted(lead['games'], 'battle')} {under(lead)}."])

    @property
    def findings(self) -> list[str]:
        """A sentence or two for each item."""
        return [*map(self._finding, self.table.to_dict("records"))]

    def _finding(self, row: Mapping[Any, Any]) -> str:
        lead = f"{opening(label(row))}, at {counted(row['listed'], 'point')}"
        if math.isnan(row["fair"]):
            return f"{lead}: could not be measured."
        said = [f"{lead}, {row['verdict']}: worth {worth(row)}.", *self.remarks(row)]
        return " ".join(said)

    def remarks(self, row: Mapping[Any, Any]) -> list[str]:
        """Say what else to know of the price in a row of `table`."""
        play = self.by_play
        same = (play["item"] == row["item"]) & (play["kind"] == row["kind"])
        unlike = play[same & play["differs"]].to_dict("records")
        said = ["It makes its unit weaker in these players' hands."] * (row["high"] < 0)
        if unlike:
            figures = (f"{worth(one)} {under(one)}" for one in unlike)
            said.append(f"It is worth {listed(figures)}.")
        if row["unused"]:
            said.append(
                f"People may get more from it: these players make no plans for {row['unused']}."
            )
        return said

    @property
    def basis(self) -> str:
        _, *others = self.by_play.drop_duplicates("players").to_dict("records")
        figures = listed(f"{row['games']:,} {under(row)}" for row in others)
        tried = f" More battles test them: {figures}." if others else ""
        return (
            f"The battles are between mixed armies on this board{self.setup.conditions}, and four "
            f"times as many would halve each range.{tried} Each ip counts as 3 points. Prices are "
            "only relative, so the middling units keep theirs."
        )

    def __repr__(self) -> str:
        mark = INEXACT * bool(self.table["notes"].any())
        return lines(self.setup.notice, self.headline, *self.findings, self.basis, mark)


def pool_of(found: Prices) -> Pool:
    return found._pool


def likeliest(found: Prices) -> Values:
    """Give prices to act on: each is drawn towards the listed one as far as it is in doubt."""
    table = found.table
    doubt = (found._error / _allowance(table["listed"], *_BEFOREHAND)) ** 2
    return np.asarray(
        ((table["fair"] + doubt * table["listed"]) / (1 + doubt)).fillna(table["listed"])
    )


def label(row: Mapping[Any, Any]) -> str:
    return shown(row["item"]) + "*" * bool(row["notes"])


def worth(row: Mapping[Any, Any]) -> str:
    """Give a price as '11.3 (likely 9.9 to 12.6)'. The ends round outward."""
    low, high = math.floor(10 * row["low"]) / 10, math.ceil(10 * row["high"]) / 10
    return f"{row['fair']:.1f} (likely {low:.1f} to {high:.1f})"


def _some(names: Sequence[str], most: int = 6) -> str:
    return listed([*names[:most], *[f"{len(names) - most} more"] * (len(names) > most)])


def prices_of(trials: Trials, plan: Plan) -> Prices:
    scenario = trials.setup.scenario
    pool = Pool(scenario, np.random.default_rng(trials.seed))
    about = pd.DataFrame(
        {
            "item": [item.name for item in pool.items],
            "kind": [item.kind for item in pool.items],
            "cost": [str(cost_of(scenario, item)) for item in pool.items],
            "listed": pool.listed.astype(int),
        }
    )
    lead, *others = fits = fits_of(trials, pool, plan)
    claims = [len(about), *[len(about) * len(others)] * len(others)]
    by_play = [_figures(about, fit, lead, n) for fit, n in zip(fits, claims, strict=True)]
    verdicts = np.array([_verdicts(figures) for figures in by_play])
    is_disputed = (verdicts == CHEAP).any(axis=0) & (verdicts == DEAR).any(axis=0)
    notes = [scenario.types[name].notes if kind == UNIT else () for kind, name in pool.items]
    table = (
        by_play[0]
        .drop(columns="differs")
        .assign(
            verdict=np.where(is_disputed, DEPENDS, verdicts[0]),
            hangs_on=[
                ", ".join(one["players"][n] for one in by_play if one["differs"][n])
                for n in about.index
            ],
            unused=[_unused(pool, n) for n in about.index],
            notes=["; ".join(map(str, some)) for some in notes],
        )
    )
    return Prices(
        trials.setup, table, pd.concat(by_play, ignore_index=True), _pool=pool, _error=lead.error
    )


def _figures(about: pd.DataFrame, fit: Fit, lead: Fit, claims: int) -> pd.DataFrame:
    errors = special.stdtrit(GROUPS - 1, 1 - ALPHA / 2 / claims)
    apart, doubt = np.abs(fit.fair - lead.fair), errors * np.hypot(fit.error, lead.error)
    return about.assign(
        fair=fit.fair,
        low=fit.fair - errors * fit.error,
        high=fit.fair + errors * fit.error,
        games=fit.games,
        players=fit.players,
        differs=(apart > doubt) & (apart > _allowance(lead.fair, *_CLOSE)),
    )


def _allowance(price: Any, share: float, least: float) -> Any:
    return np.maximum(share * np.abs(price), least)


def _verdicts(figures: pd.DataFrame) -> Any:
    own, low, high = figures["listed"], figures["low"], figures["high"]
    wrong, close = _allowance(own, *_WRONG), _allowance(own, *_CLOSE)
    cases = [low > own + wrong, high < own - wrong, (low >= own - close) & (high <= own + close)]
    return np.select(cases, [CHEAP, DEAR, RIGHT], UNKNOWN)


def _unused(pool: Pool, number: int) -> str:
    """Name what an item brings that the players have no plans for."""

    def brings(unit: BuiltUnit) -> set[str]:
        return {*unit.traits, *(left for _, gun in unit.guns for left in gun.leaves)}

    having = np.flatnonzero(pool.counts[:, number])
    plainest = having[pool.counts[having].sum(axis=1).argmin()]
    found = brings(pool.units[plainest])
    if not pool.is_type[number]:
        found -= brings(pool.units[np.flatnonzero(pool.kinds == pool.kinds[plainest])[0]])
    return listed((words for name, words in _UNUSED.items() if name in found), "or")
