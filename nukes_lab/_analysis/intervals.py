"""Estimates with their intervals."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

ALPHA = 0.05
_BEYOND_THE_FARTHEST = 1.5


@dataclass(frozen=True)
class Estimate:
    """A measured value, its interval, and the games and the players behind it."""

    value: float
    low: float
    high: float
    games: int
    players: str

    def __str__(self) -> str:
        span = f"{self.low:.3g} to {self.high:.3g}"
        return f"{self.value:.3g} ({span}; {self.games:,} games, {self.players})"


def share_interval(
    hits: ArrayLike, trials: ArrayLike, alpha: float = ALPHA
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Clopper and Pearson's interval, which holds near 0 and 1. Counts need not be whole."""
    hits, misses = np.asarray(hits, float), np.subtract(trials, hits, dtype=float)
    low = np.where(hits > 0, special.betaincinv(hits, misses + 1, alpha / 2), 0.0)
    high = np.where(misses > 0, special.betaincinv(hits + 1, misses, 1 - alpha / 2), 1.0)
    return low, high


def anytime_interval(
    hits: ArrayLike, trials: ArrayLike, alpha: float = ALPHA
) -> tuple[NDArray[Any], NDArray[Any]]:
    """An interval that holds at every look at once: Robbins's beta-binomial confidence sequence.

    It keeps each share that a uniform mixture of all shares has not beaten by 1 / alpha.
    """
    hits, misses = np.asarray(hits, float), np.subtract(trials, hits, dtype=float)
    bar = special.betaln(hits + 1, misses + 1) + np.log(alpha)
    ends = []
    for edge in (0.0, 1.0):
        inside, outside = hits / np.maximum(hits + misses, 1e-9), np.full(hits.shape, edge)
        for _ in range(40):
            middle = (inside + outside) / 2
            kept = special.xlogy(hits, middle) + special.xlog1py(misses, -middle) > bar
            inside, outside = np.where(kept, middle, inside), np.where(kept, outside, middle)
        ends.append(outside)
    return ends[0], ends[1]


def difference(before: Any, after: Any, added: bool = False) -> dict[str, Any]:
    """After less before, for rows of shares. Newcombe's interval, or `added` for the sure one."""
    join = np.add if added else np.hypot
    change = after["share"] - before["share"]
    below = join(after["share"] - after["low"], before["high"] - before["share"])
    above = join(after["high"] - after["share"], before["share"] - before["low"])
    return {
        "before": before["share"],
        "after": after["share"],
        "change": change,
        "low": np.maximum(change - below, -1),
        "high": np.minimum(change + above, 1),
        "games": after["games"],
        "games_before": before["games"],
        "players": after["players"],
    }


def shares(
    hits: ArrayLike,
    games: ArrayLike,
    players: str,
    alpha: float = ALPHA,
    variety: float = 1.0,
    anytime: bool = False,
) -> dict[str, Any]:
    """The columns that every table of shares ends with.

    `variety` is the share of games that are distinct: a repeat adds nothing to the certainty.
    """
    hits, games = np.broadcast_arrays(np.asarray(hits, np.int64), np.asarray(games, np.int64))
    low, high = (anytime_interval if anytime else share_interval)(
        hits * variety, games * variety, alpha
    )
    share = np.divide(hits, games, out=np.full(hits.shape, np.nan), where=games > 0)
    return {"share": share, "low": low, "high": high, "games": games, "players": players}


class Confidence(NamedTuple):
    """How sure the intervals of so many `claims` must be: wrong with probability `alpha` at most.

    They hold all together, since any one share can make a verdict "unfair". But "fair" takes every
    share, and needs no such allowance. So an end that lies beyond the fair `band` is drawn in if
    the share, tested on its own, is surely within the band.
    """

    alpha: float = ALPHA
    claims: int = 1
    anytime: bool = False
    band: tuple[float, float] | None = None


def across_nets(
    won: NDArray[Any],
    games: NDArray[Any],
    players: str,
    confidence: Confidence,
    variety: float = 1.0,
    multiple: float = 1.0,
) -> dict[str, Any]:
    """Give shares from counts with a row a net. Nets that disagree widen the intervals.

    `multiple` foretells the intervals after so many times the games, with the same shares.
    """
    games, (alpha, claims, anytime, band) = np.broadcast_to(games, won.shape), confidence

    def columns(both_ends: float) -> dict[str, Any]:
        weight = variety * multiple
        found = shares(won.sum(axis=0), games.sum(axis=0), players, both_ends, weight, anytime)
        share = np.nan_to_num(found["share"])
        apart = _nets_apart(won, games, share, both_ends, variety)
        low = share - np.hypot(share - found["low"], apart)
        high = share + np.hypot(found["high"] - share, apart)
        return {"wins": won.sum(axis=0)} | found | {"low": low.clip(0), "high": high.clip(0, 1)}

    wide = columns(alpha / claims)
    if band is None or claims == 1:
        return wide
    # One end may spend what the other leaves. A confidence sequence cannot be split by end.
    alone = columns(alpha - alpha / claims if anytime else 2 * alpha - alpha / claims)
    inside, even = (alone["low"] >= band[0]) & (alone["high"] <= band[1]), sum(band) / 2
    low, high = np.minimum(alone["low"], even), np.maximum(alone["high"], even)
    return wide | {
        "low": np.where(inside & (wide["low"] < band[0]), low, wide["low"]),
        "high": np.where(inside & (wide["high"] > band[1]), high, wide["high"]),
    }


def _nets_apart(
    won: NDArray[Any], games: NDArray[Any], share: NDArray[Any], alpha: float, variety: float
) -> NDArray[Any]:
    """Give how far from their pooled share other nets of the same kind may average.

    It is Student's bound on the spread that the luck of the games does not explain. With few nets
    that would drown even a lopsided share, so it stops a little beyond the farthest net.
    """
    nets, each = np.maximum((games > 0).sum(axis=0), 2), np.maximum(games, 1)
    apart = np.where(games > 0, won / each - share, 0)
    luck = share * (1 - share) * ((games > 0) / each).sum(axis=0) / nets / variety
    spread = np.maximum((apart**2).sum(axis=0) / (nets - 1) - luck, 0)
    bound = special.stdtrit(nets - 1, 1 - alpha / 2) * np.sqrt(spread / nets)
    return np.minimum(bound, _BEYOND_THE_FARTHEST * np.abs(apart).max(axis=0))


def mean(
    values: ArrayLike, counts: ArrayLike, players: str, variety: float = 1.0, step: float = 1.0
) -> Estimate:
    """The mean of amounts, in multiples of `step`, that were each seen so many times.

    Each end is the wider of Student's and a gamma bound after Fay and Feuer, which allows for one
    more game as far out as any seen, or a step out. So it holds for rare and unvarying counts.
    """
    values, counts, games = np.asarray(values, float), np.asarray(counts), int(np.sum(counts))
    middle, distinct = float(np.average(values, weights=counts)), games * variety
    if distinct < 2:
        return Estimate(middle, -np.inf, np.inf, games, players)
    spread = np.average((values - middle) ** 2, weights=counts) / (distinct - 1)
    student = special.stdtrit(distinct - 1, 1 - ALPHA / 2) * np.sqrt(spread)
    unseen = max(np.ptp(values), step) / distinct
    # The mean's distance below the greatest value and above the least, each bounded from above.
    distances = np.array([values.max() - middle, middle - values.min()])
    scale = (spread + unseen**2) / (distances + unseen)
    bounds = scale * special.gammaincinv((distances + unseen) / scale, 1 - ALPHA / 2)
    below, above = np.maximum(bounds - distances, student).tolist()
    return Estimate(middle, max(middle - below, 0.0), middle + above, games, players)


def percent(row: Any) -> str:
    """A row of shares as '61.2% (59.8 to 62.6%)'. The ends round outward."""
    if not row["games"]:
        return "no games"
    low, high = np.floor(row["low"] * 1000) / 10, np.ceil(row["high"] * 1000) / 10
    return f"{row['share']:.1%} ({low:.1f} to {high:.1f}%)"


def points(row: Any) -> str:
    """A row of differences as '+4.1 points (-1.0 to +9.2)'."""
    low, high = np.floor(row["low"] * 1000) / 10, np.ceil(row["high"] * 1000) / 10
    return f"{100 * row['change']:+.1f} points ({low:+.1f} to {high:+.1f})"
