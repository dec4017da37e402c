"""Battles between mixed armies, and what they say of prices."""

from typing import NamedTuple

import numpy as np

from nukes_lab._core.errors import InputError
from nukes_lab._games.steampunk.analyses.fair_prices import GROUPS, Values, solved
from nukes_lab._games.steampunk.analyses.mixed_armies import Picks, Pool, forces_of
from nukes_lab._games.steampunk.analyses.trials import Plan, Tactics, Trials, work_of
from nukes_lab._games.steampunk.players.battles import Battles

# Players go by prices too, so earlier rounds with these parts of the games mend the worst ones.
_WARM_UPS = (1 / 12, 1 / 6)
# The armies' points differ by up to this share, which shows what a point is worth.
_SPREAD = 0.15
# The battles of one pair of armies. Setting a pair up costs about as much as one between scripts.
_OF_SCRIPTS, _OF_A_SEARCH = 3, 1
_PAIRS_AN_ITEM = 10
# In play no type costs less than this share of the average, or armies would be all of it.
_LEAST = 0.15


class Fit(NamedTuple):
    """Each item's fair price and its standard error. Both are NaN where the battles cannot tell."""

    fair: Values
    error: Values
    games: int
    players: str


def pricing_work(plan: Plan) -> float:
    return work_of(plan) + sum(_WARM_UPS) * work_of(plan[:1])


def fits_of(trials: Trials, pool: Pool, plan: Plan) -> list[Fit]:
    """Give a fit for each way of playing."""
    if not (pool.listed[pool.is_type] > 0).any():
        raise InputError("No type of unit has a price yet: give one a cost, to measure others by.")
    (lead, games), prices = plan[0], _playable(pool, pool.listed)
    for number, part in enumerate(_WARM_UPS):
        fair = _fit(trials.part(0, number), pool, prices, lead, round(part * games)).fair
        prices = _playable(pool, np.where(np.isnan(fair), prices, fair))
    return [_fit(trials.part(1, n), pool, prices, *one) for n, one in enumerate(plan)]


def _playable(pool: Pool, prices: Values) -> Values:
    least = _LEAST * prices[pool.is_type].clip(0).mean()
    return np.maximum(prices, least * pool.is_type)


def _fit(trials: Trials, pool: Pool, prices: Values, tactics: Tactics, games: int) -> Fit:
    each = _OF_SCRIPTS if tactics.cost == 1 else _OF_A_SEARCH
    number = max(-(-games // each), _PAIRS_AN_ITEM * len(prices), 2 * GROUPS)
    rng, size, units = np.random.default_rng(trials.seed), pool.size(prices), pool.at(prices)
    sizes = size * rng.uniform(1 - _SPREAD, 1 + _SPREAD, (number, 2))
    pairs = [[pool.drawn(rng, prices, points) for points in both] for both in sizes]
    played = trials.each(tactics, [forces_of(units, *pair) for pair in pairs], each)
    counts = np.array([[pool.counts[picks].sum(axis=0) for picks in pair] for pair in pairs])
    scored = np.array([_scored(pool, *both) for both in zip(pairs, played, strict=True)])
    return Fit(*solved(counts, scored, pool.listed, pool.is_type), number * each, tactics.name)


def _scored(pool: Pool, pair: list[Picks], played: Battles) -> Values:
    """Give how many times each item counts towards seat 0's lead, in each battle."""
    signed = pool.counts[np.concatenate(pair)] * (1 - 2 * np.array(played.seats))[:, None]
    survived, crippled = played.units["survived"], played.units["crippled"]
    return np.asarray((survived - crippled - 2 * (1 - survived)) @ signed, float)
