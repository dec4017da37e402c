"""How often is a level's verdict wrong? It draws tallies for boards whose true share is known.

Two seats take turns to start. Each net's share for the starter, and for seat 0, lies about the
truth with a given standard deviation. No game is played.
"""

import numpy as np

from nukes_lab._analysis.intervals import ALPHA, Confidence, across_nets
from nukes_lab._analysis.verdicts import FAIR, MARGIN, UNFAIR, judged

TRIALS = 20_000
# The shares by order, by home, and under each of the two starters.
CLAIMS = 4
BAND = (0.5 - MARGIN, 0.5 + MARGIN)
_CASES = [
    (6, 720, 0.025, 0),
    (6, 1_800, 0.01, 0.01),
    (6, 1_800, 0.025, 0),
    (6, 1_800, 0.025, 0.025),
    (6, 3_600, 0.025, 0),
    (3, 3_600, 0.025, 0),
    (3, 3_600, 0.05, 0),
]


def rates(
    truth: float, nets: int, spread: float, games: int, home_spread: float, trials: int = TRIALS
) -> dict[str, float]:
    """Give how often the board is called fair and unfair, and the starter's interval holds."""
    rng, each = np.random.default_rng(1), games // nets // 2
    order, home = (
        rng.normal(truth, spread, (nets, trials)),
        rng.normal(0, home_spread, (nets, trials)),
    )
    started = [rng.binomial(each, (order + sign * home).clip(0, 1)) for sign in (1, -1)]
    counts = [started[0] + started[1], started[0] + each - started[1], *started]
    tables = [
        across_nets(won, np.array(played), "", Confidence(ALPHA, CLAIMS, False, BAND))
        for won, played in zip(counts, (2 * each, 2 * each, each, each), strict=True)
    ]
    verdicts = np.array([judged(table["low"], table["high"], 0.5, MARGIN) for table in tables])
    unfair = (verdicts == UNFAIR).any(axis=0)
    return {
        FAIR: float(((verdicts[:2] == FAIR).all(axis=0) & ~unfair).mean()),
        UNFAIR: float(unfair.mean()),
        "holds": float(((tables[0]["low"] <= truth) & (truth <= tables[0]["high"])).mean()),
    }


if __name__ == "__main__":
    print("| Nets | Spread | Of homes | Games | True share | Fair | Unfair | Interval holds |")
    for nets, games, spread, home_spread in _CASES:
        for truth in (0.5, 0.55, 0.62):
            found = rates(truth, nets, spread, games, home_spread).values()
            case = (
                f"| {nets} | {100 * spread:g} | {100 * home_spread:g} | {games:,} | {truth:.0%} |"
            )
            print(case, *(f"{rate:.1%} |" for rate in found))
