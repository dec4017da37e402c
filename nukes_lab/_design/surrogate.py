"""Guessing a candidate's shares at every level, from its own games and those of its like.

Each dear level's log-odds are the cheapest level's plus a Gaussian process over the candidates.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._design.racing import Wins

# The variance in log-odds of a level's difference from the cheapest: the part that all candidates
# share, that which like ones share, and each one's own.
_SHARED, _ALIKE, _OWN = 0.12, 0.12, 0.04
# With fewer games than this, the nets' disagreement is mostly chance.
_GAMES_TO_TELL_NETS_APART = 200
_DRAWS = 128

Floats = NDArray[np.float64]


class LogOdds(NamedTuple):
    """Each seat's log-odds of winning by table and seat, and their variance."""

    mean: Floats
    variance: Floats


class Surrogate:
    """Level 0 is the cheapest, at which every candidate has played."""

    def __init__(self, levels: int, position: Callable[[ResolvedSetup], Floats]) -> None:
        self._position = position
        self._positions: dict[ResolvedSetup, Floats] = {}
        self._seen: list[dict[ResolvedSetup, LogOdds]] = [{} for _ in range(levels)]
        self._unfinished: dict[ResolvedSetup, dict[int, float]] = {}

    def record(self, setup: ResolvedSetup, level: int, wins: Wins) -> None:
        if setup not in self._positions:
            self._positions[setup] = self._position(setup)
        self._seen[level][setup] = log_odds(wins)
        self._unfinished.setdefault(setup, {})[level] = wins.unfinished

    def apart(self, one: ResolvedSetup, other: ResolvedSetup) -> float:
        return float(np.abs(self._positions[one] - self._positions[other]).sum())

    def expected_gap(self, setup: ResolvedSetup) -> float:
        """Say how far from even the most lopsided share at the worst level is likely to be.

        Unfinished games count against a candidate, which could otherwise look even by stalling.
        """
        mean, variance = map(np.array, zip(*self._levels(setup), strict=True))
        # With two seats, the second share only mirrors the first.
        free = slice(1 if setup.seats == 2 else None)
        mean, variance = mean[..., free].ravel(), variance[..., free].ravel()
        # Every candidate gets the same draws, so that they add no noise to a ranking.
        draws = np.random.default_rng(0).standard_normal((_DRAWS // 2, len(mean)))
        shares = expit(mean + np.sqrt(variance) * np.concatenate([draws, -draws]))
        gap = np.abs(shares - 1 / setup.seats).max(axis=1).mean()
        return float(gap + max(self._unfinished[setup].values()) / 2)

    def worst_shares(self, setup: ResolvedSetup) -> Floats:
        """Give the likely shares of the seats when seat 0 starts, at the most lopsided level."""
        shares = expit(np.array([level.mean[0] for level in self._levels(setup)]))
        return np.asarray(shares[np.abs(shares - 1 / setup.seats).max(axis=1).argmax()])

    def _levels(self, setup: ResolvedSetup) -> list[LogOdds]:
        return [self._seen[0][setup], *(self._guess(setup, seen) for seen in self._seen[1:])]

    def _guess(self, setup: ResolvedSetup, seen: dict[ResolvedSetup, LogOdds]) -> LogOdds:
        base, cheap = self._seen[0][setup], self._seen[0]
        known = [one for one, odds in seen.items() if odds.mean.shape == base.mean.shape]
        prior = _SHARED + _ALIKE + _OWN
        if not known:
            return LogOdds(base.mean, base.variance + prior)
        places = np.array([self._positions[one] for one in (*known, setup)])
        apart = np.abs(places[:, None] - places).sum(axis=2)
        own = np.diag([_OWN] * len(places))
        if setup in known:
            own[-1, known.index(setup)] = _OWN
        covariance = _SHARED + _ALIKE * np.exp(-apart) + own
        noise = np.diag([seen[one].variance.mean() for one in known])
        weights = np.linalg.solve(covariance[:-1, :-1] + noise, covariance[-1, :-1])
        differences = np.array([seen[one].mean - cheap[one].mean for one in known])
        left = prior - weights @ covariance[-1, :-1]
        return LogOdds(base.mean + np.tensordot(weights, differences, 1), base.variance + left)


def log_odds(wins: Wins) -> LogOdds:
    """Estimate them. The variance takes in how far the nets disagree, as an unseen net will too."""
    counts, even = wins.counts, 1 / wins.counts.shape[-1]
    by_net = counts.sum(axis=2, keepdims=True)
    games = by_net.sum(axis=0)
    share = (counts.sum(axis=0) + even) / (games + 1)
    variance = np.broadcast_to(1 / (games + 1), share.shape) / (even * (1 - even))
    if len(counts) > 1:
        spread = ((counts + even) / (by_net + 1)).var(axis=0, ddof=1) / (even * (1 - even)) ** 2
        beyond_chance = (spread - len(counts) * variance).clip(0)
        variance = variance + beyond_chance * games / (games + _GAMES_TO_TELL_NETS_APART)
    return LogOdds(logit(share), variance)
