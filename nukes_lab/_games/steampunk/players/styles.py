"""The weights of the named players. docs/steampunk.md says what each weight values."""

from typing import NamedTuple

GREEDY = {
    **{"position": 1.0, "ammo": 0.65, "loading": 0.25, "late_fire": 0.95, "hope": 0.15},
    **{"spotting": 0.15, "approach": 2.0, "closing": 0.6, "charge": 0.4, "chase": 0.8},
    **{"caution": 0.4, "wariness": 0.2, "standoff": 0.0, "stealth": 0.7, "crowding": 1.5},
    **{"stacking": 1.0, "drift": 0.5, "design": 1.0},
}
SCRIPTS = {
    "greedy": GREEDY,
    "assault": GREEDY
    | {"closing": 1.5, "charge": 1.0, "chase": 1.5, "caution": 0.1, "standoff": -4},
    "shoot": GREEDY
    | {"position": 2.5, "approach": 0.6, "closing": 0.05, "charge": 0.1, "chase": 0.3},
    "evade": GREEDY
    | {"approach": 0.6, "closing": 0.1, "caution": 1.0, "wariness": 1.0, "standoff": 4},
}
# In hundredths of a unit's worth, as the most that luck adds to an order's value.
NOISE = 1.0
# What a search expects of its enemy, each in as many deals: a script, and its noise.
SPREAD = (
    ("greedy", 3.0),
    ("greedy", 8.0),
    ("greedy", 3.0),
    ("assault", 5.0),
    ("greedy", 8.0),
    ("shoot", 5.0),
)


class Budget(NamedTuple):
    """How a search spends its simulations. `players/kernel/records.py` explains the fields."""

    nodes: int
    width: int
    deals: int
    ahead: int
    prior: float
    horizon: float
    averaged: int


def budget(nodes: int) -> Budget:
    return Budget(
        nodes, min(24, max(2, round(nodes**0.5))), min(64, max(2, nodes // 12)), 1, 2.0, 0.5, 1
    )


SEARCHES = {"search": 32, "expert": 384}
