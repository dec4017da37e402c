"""Solving for the prices at which every item wins battles in proportion to its price.

A price is part of the score, so a fair one depends on all the others. But a battle can be scored
again at any prices. A regression of those results on the army lists gives what one more of each
item adds to the chance of winning, and the prices are moved towards that until they agree with it.
Their errors come from the jackknife.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import stats

Values = NDArray[np.float64]

GROUPS = 40
# An item in which fewer pairs of armies differ gets no price.
_FEWEST_DIFFERENCES = 12
# A lead of this share of an army counts as most of a win. A bare win or loss would never settle.
_NARROW = 0.15
# Each step goes this part of the way, until none moves a price by this share of an army.
_STEP, _SETTLED, _MOST_STEPS = 0.6, 1e-5, 300
# Without a fight, any prices score as they cost, and every eigenvalue is 1.
_LEAST_GAP = 0.3


def solved(
    counts: Values, scored: Values, listed: Values, is_type: NDArray[np.bool_]
) -> tuple[Values, Values]:
    """Give fair prices and their standard errors, or NaN where the battles cannot tell.

    `counts` go by pair of armies, seat and item. `scored` goes by pair, battle and item.
    """
    more, army = counts[:, 0] - counts[:, 1], counts.mean(axis=(0, 1))
    # The column of ones takes up any edge of one home.
    terms = np.c_[np.ones(len(more)), more]
    # The first solution has all the pairs, and each other leaves out one group.
    kept = np.arange(len(terms))[:, None] % GROUPS != np.arange(-1, GROUPS)
    inverses = np.linalg.pinv([terms[rows].T @ terms[rows] for rows in kept.T], hermitian=True)[
        :, 1:
    ]
    # Prices that are fair for the mean lead are an eigenvector, and a close start.
    values, vectors = np.linalg.eig(inverses[0] @ terms.T @ scored.mean(axis=1))
    first, *rest = np.argsort(-values.real)
    unknown = np.full(len(listed), np.nan)
    if values[first].real - max(values[rest].real, default=1.0) < _LEAST_GAP:
        return unknown, unknown
    prices = np.tile(vectors[:, [first]].real / (army @ vectors[:, first].real), 1 + GROUPS)
    for _ in range(_MOST_STEPS):
        results = np.tanh(scored @ prices / _NARROW).mean(axis=1)
        gains = np.einsum("gij,jg->ig", inverses, terms.T @ (results * kept))
        step = gains / (army @ gains) - prices
        prices += _STEP * step
        if np.abs(step).max() < _SETTLED:
            break
    else:
        return unknown, unknown
    # Prices are only relative. The middling types keep theirs, so that one which is far out shows.
    priced = is_type & (listed > 0)
    prices /= stats.trim_mean(prices[priced] / listed[priced, None], 1 / 3)
    is_told = np.count_nonzero(more, axis=0) >= _FEWEST_DIFFERENCES
    errors = np.sqrt((GROUPS - 1) * prices[:, 1:].var(axis=1))
    return np.where(is_told, prices[:, 0], np.nan), np.where(is_told, errors, np.nan)
