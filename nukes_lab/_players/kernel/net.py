"""A value net: sparse features, one clipped hidden layer, and a logit for each side.

It runs on integers, so that every machine plays exactly the same games.
"""

from typing import Any

import numpy as np

from nukes_lab._compiled.jit import inlined, rule
from nukes_lab._compiled.primitives import on_stack
from nukes_lab._games.nukes.kernel.protocol import reading
from nukes_lab._games.nukes.kernel.tokens import MOST_SEATS
from nukes_lab._players.kernel.features import NO_HEAD, Features

HIDDEN = 64
# The integer that stands for 1, and the most that a hidden unit passes on.
ONE, CEILING = 512, 4

PARTS, HEADS = 2, 3

new_figures = on_stack(np.dtype([("by_seat", np.float64, (MOST_SEATS,))]))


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
        way = reading(features, side)
        if way.layer == side:
            for unit in range(HIDDEN):
                units[unit] = 0
            for place in range(way.start, way.stop):
                row = net.rows[way.part, features.indices[place]]
                for unit in range(HIDDEN):
                    units[unit] += row[unit]
            for unit in range(HIDDEN):
                units[unit] = min(max(units[unit], np.int16(0)), np.int16(CEILING * ONE))
        by_side[side] = 0.0 if way.head == NO_HEAD else _logit(net, way.part, way.head, units)


@inlined
def _exp(x: float) -> float:
    """For x up to 0. The system's exp may round differently from one machine to the next."""
    power = 1 + max(x, -60.0) / 1024
    for _ in range(10):
        power *= power
    return power


@inlined
def softmax(figures: Any, sides: int) -> None:
    """Turn logits into chances, in place."""
    top, total = figures[0], 0.0
    for side in range(1, sides):
        top = max(top, figures[side])
    for side in range(sides):
        figures[side] = _exp(figures[side] - top)
        total += figures[side]
    for side in range(sides):
        figures[side] /= total


@inlined
def _overlap(a: float, b: float) -> float:
    """Close to log(exp(a) + exp(b)) - max(a, b), in plain arithmetic."""
    near = max(0.0, 1 - abs(a - b) / 4.5)
    return 0.693 * near * near * near


@inlined
def log_odds(standings: Any, seat: int, seats: int) -> float:
    """The seat's standing less the log of the sum of the others' exponentials."""
    earlier, latest = -2e6, -1e6
    for other in range(seats):
        if other != seat:
            earlier, latest = max(earlier, latest) + _overlap(earlier, latest), standings[other]
    return standings[seat] - max(earlier, latest) - _overlap(earlier, latest)


@inlined
def chance_of(log_odds: float) -> float:
    lesser = _exp(-abs(log_odds))
    return (1.0 if log_odds > 0 else lesser) / (1 + lesser)
