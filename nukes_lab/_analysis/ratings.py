"""Ratings in Elo points, from the wins of every pairing."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from nukes_lab._analysis.intervals import ALPHA

_ELO = 400 / np.log(10)
_RESAMPLES, _MOST_STEPS = 400, 1_000
# Holds players who never had a decided game together, and is too slight to move any other.
_RIDGE = 1e-9


def ratings_from(won: NDArray[Any], decided: NDArray[Any], seed: int) -> pd.DataFrame:
    """Bradley and Terry's model, fitted again on draws from each pairing's posterior."""
    rivals = won.shape[2] - 1
    met = decided.sum(axis=2) > 0
    # Half a game each way keeps a clean sweep from being rated infinitely.
    wins, losses = won.sum(axis=2) + met / 2, (decided - won).sum(axis=2) + met / 2
    drawn = np.random.default_rng(seed).beta(wins + ~met, losses + ~met, (_RESAMPLES, *met.shape))
    games = wins + losses
    wins = np.concatenate([wins[None], drawn * games])
    points = _ELO * _fitted(wins, games - wins, rivals)
    low, high = np.quantile(points[1:], [ALPHA / 2, 1 - ALPHA / 2], axis=0)
    return pd.DataFrame({"rating": points[0], "low": low, "high": high})


def _fitted(wins: NDArray[Any], losses: NDArray[Any], rivals: int) -> NDArray[Any]:
    """The likeliest log strengths, about a mean of 0, for each of a stack of tables (Newton)."""
    strength, eye = np.zeros(wins.shape[:2]), np.eye(wins.shape[1])
    for _ in range(_MOST_STEPS):
        lead = strength[:, :, None] - strength[:, None, :] - np.log(rivals)
        winning, losing = special.expit(lead), special.expit(-lead)
        surprise, weight = wins * losing - losses * winning, (wins + losses) * winning * losing
        slope = surprise.sum(axis=2) - surprise.sum(axis=1) - _RIDGE * strength
        weight = weight + weight.swapaxes(1, 2)
        # The 1 pins the mean, which the games say nothing about.
        curvature = eye * (weight.sum(axis=2, keepdims=True) + _RIDGE) - weight + 1
        step = np.linalg.solve(curvature, slope[..., None])[..., 0]
        # A longer step could overshoot, where the curvature changes.
        strength += step / np.maximum(np.ptp(step, axis=1, keepdims=True), 1)
        if np.abs(step).max() < 1e-6:
            break
    return strength - strength.mean(axis=1, keepdims=True)
