"""The weights and budgets of the named players. docs/steampunk.md says what each weight values."""

from typing import NamedTuple

# These were tuned in self-play on the samples' armies.
GREEDY = {
    **{"position": 3.3, "ammo": 0.3, "loading": 0.12, "late_fire": 0.95, "hope": 0.11},
    **{"spotting": 0.15, "approach": 1.8, "closing": 1.2, "charge": 0.35, "chase": 1.0},
    **{"caution": 0.24, "wariness": 0.18, "standoff": 1.0, "stealth": 0.7, "crowding": 1.1},
    **{"stacking": 0.2, "drift": 0.57, "cover": 8.0, "design": 1.0},
}
_NO_ASSAULTS = {"closing": 0.05, "charge": 0.1, "chase": 0.3, "approach": 0.6, "cover": 12.0}
SCRIPTS = {
    "greedy": GREEDY,
    "assault": {
        **GREEDY,
        **{"closing": 3.0, "charge": 1.0, "chase": 1.8, "position": 1.2, "approach": 2.5},
        **{"caution": 0.08, "wariness": 0.0, "standoff": -4.0, "cover": 0.0},
    },
    "shoot": {**GREEDY, **_NO_ASSAULTS, "position": 5.0},
    "evade": {
        **{**GREEDY, **_NO_ASSAULTS},
        **{"position": 1.5, "caution": 1.2, "wariness": 1.0, "standoff": 6.0},
    },
}
# The script whose best orders a search tries.
SEARCH = {**GREEDY, "position": 2.3, "approach": 1.3}
SEARCHES = {"search": 48, "expert": 256}
# The most that luck adds to an order's value, in hundredths of the unit's worth.
NOISE = 1.0
# What a search expects of its enemy, deal by deal: a script, and its noise.
SPREAD = (*[("greedy", 1.5), ("greedy", 4.0)] * 4, ("assault", 4.0), ("shoot", 4.0))
# With fewer simulations than this, a second turn in each adds more noise than it is worth.
_LOOKS_AHEAD = 128


class Budget(NamedTuple):
    """How a search spends its simulations. `STYLE` in `kernel/records.py` explains the fields."""

    nodes: int
    width: int
    deals: int
    ahead: int
    prior: float
    exchange: float
    horizon: float
    ready: float


def budget(nodes: int) -> Budget:
    width, deals = min(24, 1 + round(nodes**0.5)), min(60, max(2, round(nodes**0.7 / 2.5)))
    if nodes < _LOOKS_AHEAD:
        return Budget(nodes, width, deals, 0, 2.0, 1.3, 0.25, 0.8)
    return Budget(nodes, width, deals, 1, 2.5, 0.6, 0.2, 0.8)
