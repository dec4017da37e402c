"""How often the interval of a club's share holds the truth, beside that of the plain count.

Run it as: PYTHONPATH=tests python benchmarks/playtests.py
"""

import numpy as np
from clubs import club

from nukes_lab._analysis.intervals import ALPHA, share_interval

CLUBS = 150
CASES = {
    "40 games, starter by lot": {"games": 40, "share": 0.5},
    "20 games, the starter wins 10%": {"games": 20, "share": 0.1},
    "60 games, three seats": {"games": 60, "share": 0.5, "seats": 3},
    "100 games, the stronger starts 9 in 10": {"games": 100, "share": 0.5, "strong_starts": 0.9},
    "The same among 30 people": {"games": 100, "share": 0.5, "strong_starts": 0.9, "people": 30},
    "100 games, the weaker always starts": {"games": 100, "share": 0.5, "strong_starts": 0},
}

for name, case in CASES.items():
    rows = [club(seed, **case).table.iloc[0] for seed in range(CLUBS)]
    games, counted, low, high = np.array(
        [r[["games", "counted", "low", "high"]] for r in rows], float
    ).T
    plain_low, plain_high = share_interval(counted * games, games, ALPHA / 2)
    held = np.mean((low <= case["share"]) & (case["share"] <= high))
    plain = np.mean((plain_low <= case["share"]) & (case["share"] <= plain_high))
    unsaid = np.mean(high - low == 1)
    print(f"{name}: {held:.0%} held ({unsaid:.0%} gave no share), plain count {plain:.0%}")
