"""Finding fair prices from battles between mixed armies.

A price is part of the score, so a fair one depends on all the others. Each battle says how much of
each item a side kept or took, whatever its price. A regression gives what one more of each item
adds to that. Prices are fair when every item adds to the score in proportion to its price, which
makes them the leading eigenvector of the regression's matrix. Intervals come from the jackknife.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from nukes_lab._core.errors import InputError
from nukes_lab._games.steampunk.analyses.mixed_armies import Picks, Pool, Values, forces_of
from nukes_lab._games.steampunk.analyses.trials import Plan, Tactics, Trials, work_of
from nukes_lab._games.steampunk.players.battles import Battles

GROUPS = 40
# Players go by prices too, so earlier rounds with these parts of the games mend the worst ones.
_WARM_UPS = (1 / 12, 1 / 6)
# The armies' points differ by up to this share, which shows what a point is worth.
_SPREAD = 0.15
# The battles of one pair of armies. Setting a pair up costs about as much as one between scripts.
_OF_SCRIPTS, _OF_A_SEARCH = 3, 1
_PAIRS_AN_ITEM, _FEWEST_DIFFERENCES = 10, 12
# In play no type costs less than this share of the average, or armies would be all of it.
_LEAST = 0.15
# Without a fight every eigenvalue is 1. The first must stand this far above the next.
_LEAST_GAP = 0.3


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
    (lead, games), prices = plan[0], playable(pool, pool.listed)
    for number, part in enumerate(_WARM_UPS):
        fair = _fit(trials.part(0, number), pool, prices, lead, round(part * games)).fair
        prices = playable(pool, np.where(np.isnan(fair), prices, fair))
    return [_fit(trials.part(1, n), pool, prices, *one) for n, one in enumerate(plan)]


def playable(pool: Pool, prices: Values) -> Values:
    least = _LEAST * prices[pool.is_type].clip(0).mean()
    return np.maximum(prices, least * pool.is_type)


def _fit(trials: Trials, pool: Pool, prices: Values, tactics: Tactics, games: int) -> Fit:
    each = _OF_SCRIPTS if tactics.cost == 1 else _OF_A_SEARCH
    number = max(-(-games // each), _PAIRS_AN_ITEM * len(prices), 2 * GROUPS)
    rng, size, units = np.random.default_rng(trials.seed), pool.size(prices), pool.at(prices)
    sizes = size * rng.uniform(1 - _SPREAD, 1 + _SPREAD, (number, 2))
    pairs = [[pool.drawn(rng, prices, points) for points in both] for both in sizes]
    played = trials.each(tactics, [forces_of(units, *pair) for pair in pairs], each)
    fielded, kept = np.array(
        [_ledger(pool, pair, one) for pair, one in zip(pairs, played, strict=True)]
    ).transpose(1, 0, 2)
    return Fit(*solved(fielded, kept, pool.listed, pool.is_type), number * each, tactics.name)


def _ledger(pool: Pool, pair: list[Picks], played: Battles) -> tuple[Values, Values]:
    """Give seat 0's lead in each item, when the battle begins and as it is scored."""
    signed = pool.counts[np.concatenate(pair)] * (1 - 2 * np.array(played.seats))[:, None]
    survived, crippled = played.units["survived"], played.units["crippled"]
    scored = survived - crippled - 2 * (1 - survived)
    return signed.sum(axis=0), scored.mean(axis=0) @ signed


def solved(
    fielded: Values, kept: Values, listed: Values, is_type: NDArray[np.bool_]
) -> tuple[Values, Values]:
    """Give fair prices and their errors, from a row for each pair of armies."""
    # The column of ones takes up any edge of one home.
    terms = np.c_[np.ones(len(fielded)), fielded]
    groups = [slice(group, None, GROUPS) for group in range(GROUPS)]
    squares = np.array([terms[rows].T @ terms[rows] for rows in groups])
    products = np.array([terms[rows].T @ kept[rows] for rows in groups])

    def prices(square: Values, product: Values) -> Values:
        values, vectors = np.linalg.eig(np.linalg.lstsq(square, product)[0][1:])
        first, *rest = np.argsort(-values.real)
        if values[first].real - max(values[rest].real, default=1.0) < _LEAST_GAP:
            return np.full(len(listed), np.nan)
        # Prices are only relative. The middling types keep theirs, so one that is far out shows.
        fair, priced = vectors[:, first].real, is_type & (listed > 0)
        return np.asarray(fair / stats.trim_mean(fair[priced] / listed[priced], 1 / 3))

    whole = squares.sum(axis=0), products.sum(axis=0)
    without = [prices(whole[0] - s, whole[1] - p) for s, p in zip(squares, products, strict=True)]
    fair, error = prices(*whole), np.sqrt((GROUPS - 1) * np.var(without, axis=0))
    unknown = (np.count_nonzero(fielded, axis=0) < _FEWEST_DIFFERENCES) | np.isnan(fair + error)
    return np.where(unknown, np.nan, fair), np.where(unknown, np.nan, error)
