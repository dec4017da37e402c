"""A value net: sparse features, one clipped hidden layer, and a logit for each side.

It runs on integers, so that every machine plays exactly the same games.
"""

from typing import Any

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import on_stack
from nukes_lab._players.kernel.features import MOST_SIDES, NO_HEAD, Features, reading

HIDDEN = 64
# The integer that stands for 1, and the most that a hidden unit passes on.
ONE, CEILING = 512, 4

PARTS, HEADS = 2, 3

new_values = on_stack(np.dtype([("by_seat", np.float64, (MOST_SIDES,))]))


def net_dtype(features: int) -> np.dtype[Any]:
    return np.dtype(
        [
            ("rows", np.int16, (PARTS, features, HIDDEN)),
            ("head", np.int16, (PARTS, HEADS, HIDDEN)),
            # Whether it was tuned to one board, and so reads the features that name regions.
            ("local", np.int64),
        ]
    )


_new_layer = on_stack(np.dtype([("units", np.int16, (HIDDEN,))]))


@inlined
def _logit(net: Any, part: int, row: int, units: Any) -> float:
    total, head = np.int32(0), net.head[part, row]
    for unit in range(HIDDEN):
        total = np.int32(total + np.int32(units[unit]) * np.int32(head[unit]))
    return float(total) / ONE**2


@rule
def logits(net: Any, features: Features, by_side: Any) -> None:
    """Write each side's logit. Their softmax is the chances of winning."""
    units = _new_layer().units
    for side in range(features.sides):
        wiring = reading(features, side)
        if wiring.layer == side:
            for unit in range(HIDDEN):
                units[unit] = 0
            for place in range(wiring.start, wiring.stop):
                row = net.rows[wiring.part, features.indices[place]]
                for unit in range(HIDDEN):
                    units[unit] += row[unit]
            for unit in range(HIDDEN):
                units[unit] = min(max(units[unit], np.int16(0)), np.int16(CEILING * ONE))
        by_side[side] = (
            0.0 if wiring.head == NO_HEAD else _logit(net, wiring.part, wiring.head, units)
        )


@inlined
def exp(x: float) -> float:
    """Approximate exp for x up to 0. The system's may round differently on another machine."""
    power = 1 + max(x, -60.0) / 1024
    for _ in range(10):
        power *= power
    return power


@inlined
def softmax(values: Any, sides: int) -> None:
    """Turn logits into chances, in place."""
    top, total = values[0], 0.0
    for side in range(1, sides):
        top = max(top, values[side])
    for side in range(sides):
        values[side] = exp(values[side] - top)
        total += values[side]
    for side in range(sides):
        values[side] /= total


@inlined
def _overlap(a: float, b: float) -> float:
    """Approximate log(exp(a) + exp(b)) - max(a, b), in plain arithmetic."""
    near = max(0.0, 1 - abs(a - b) / 4.5)
    return 0.693 * near * near * near


@inlined
def log_odds(strengths: Any, seat: int, seats: int) -> float:
    """Return the seat's strength less the log of the sum of the others' exponentials."""
    earlier, latest = -2e6, -1e6
    for other in range(seats):
        if other != seat:
            earlier, latest = max(earlier, latest) + _overlap(earlier, latest), strengths[other]
    return strengths[seat] - max(earlier, latest) - _overlap(earlier, latest)


@inlined
def chance_of(log_odds: float) -> float:
    lesser = exp(-abs(log_odds))
    return (1.0 if log_odds > 0 else lesser) / (1 + lesser)
