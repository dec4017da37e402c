"""A value net: sparse features, one clipped hidden layer, and a logit for each side.

It runs on integers, so that every machine plays exactly the same games.
"""

from typing import Any, TypeAlias

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import on_stack
from nukes_lab._games.standard.kernel.features import ALL_FEATURES, View
from nukes_lab._games.standard.kernel.state import MAX_SEATS

Triple: TypeAlias = tuple[float, float, float]

HIDDEN = 64
# The integer that stands for 1, and the most that a hidden unit passes on.
ONE, CEILING = 512, 4
# One part for two seats in the game, and one for three.
PARTS = MAX_SEATS - 1

NET = np.dtype(
    [
        ("rows", np.int16, (PARTS, ALL_FEATURES, HIDDEN)),
        ("head", np.int16, (PARTS, MAX_SEATS, HIDDEN)),
        # Whether it was tuned to one board, and so reads the features that name regions.
        ("local", np.int64),
    ]
)
_new_layer = on_stack(np.dtype([("units", np.int16, (HIDDEN,))]))


@inlined
def _logit(net: Any, part: int, side: int, units: Any) -> float:
    total, head = np.int32(0), net.head[part, side]
    for unit in range(HIDDEN):
        total = np.int32(total + np.int32(units[unit]) * np.int32(head[unit]))
    return float(total) / ONE**2


@rule
def logits(net: Any, view: View) -> Triple:
    """By side; their softmax is the chances of winning. A third side that is absent gets none."""
    units, part = _new_layer().units, view.sides - 2
    for unit in range(HIDDEN):
        units[unit] = 0
    for place in range(view.active):
        row = net.rows[part, view.features[place]]
        for unit in range(HIDDEN):
            units[unit] += row[unit]
    for unit in range(HIDDEN):
        units[unit] = min(max(units[unit], np.int16(0)), np.int16(CEILING * ONE))
    if part == 0:
        return _logit(net, part, 0, units), 0.0, -np.inf
    return _logit(net, part, 0, units), _logit(net, part, 1, units), _logit(net, part, 2, units)


@inlined
def _exp(x: float) -> float:
    """For x up to 0. The system's exp may round differently from one machine to the next."""
    power = 1 + max(x, -60.0) / 1024
    for _ in range(10):
        power *= power
    return power


@inlined
def softmax(a: float, b: float, c: float) -> Triple:
    top = max(a, b, c)
    a, b, c = _exp(a - top), _exp(b - top), _exp(c - top)
    return a / (a + b + c), b / (a + b + c), c / (a + b + c)


@inlined
def log_odds(own: float, b: float, c: float) -> float:
    """Close to own - log(exp(b) + exp(c)), in plain arithmetic."""
    near = max(0.0, 1 - abs(b - c) / 4.5)
    return own - max(b, c) - 0.693 * near * near * near
