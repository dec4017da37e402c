"""Simulated clubs, in which the starter's share between equal people is known."""

import numpy as np
from scipy import special

from nukes_lab._analysis.playtests import playtests_in


def club(seed, games, share, *, people=6, spread=1.0, seats=2, strong_starts=None, home=0.0):
    """`strong_starts` is how often a game's strongest player starts. By default it is by lot."""
    rng = np.random.default_rng(seed)
    strengths = spread * special.ndtri((np.arange(people) + 0.5) / people)
    lines = [",".join(["board", *(f"player {n + 1}" for n in range(seats)), "first", "winner"])]
    for _ in range(games):
        seated = rng.choice(people, seats, replace=False)
        first = rng.integers(seats)
        if strong_starts is not None:
            first = seated.argmax() if rng.random() < strong_starts else seated.argmin()
        odds = strengths[seated] + home * (np.arange(seats) == 0)
        odds[first] += special.logit(share) + np.log(seats - 1)
        winner = rng.choice(seats, p=special.softmax(odds))
        names = [f"bot {person}" for person in seated]
        lines.append(",".join(["half-turn", *names, names[first], names[winner]]))
    return playtests_in("\n".join(lines).encode(), "simulated.csv")
