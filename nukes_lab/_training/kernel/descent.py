"""Stochastic gradient descent on a net's weights, held as floats."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.jit import inlined, kernel
from nukes_lab._compiled.primitives import on_stack
from nukes_lab._games.nukes.kernel.protocol import reading
from nukes_lab._games.nukes.kernel.tokens import MOST_SEATS
from nukes_lab._players.kernel.features import NO_HEAD, Features
from nukes_lab._players.kernel.net import CEILING, HIDDEN, new_figures, softmax

Floats = NDArray[np.float32]

_new_layers = on_stack(
    np.dtype([(name, np.float32, (MOST_SEATS, HIDDEN)) for name in ("units", "slopes")])
)


@inlined
def _logit(head: Floats, units: Floats) -> float:
    total = 0.0
    for unit in range(HIDDEN):
        total += head[unit] * units[unit]
    return total


@inlined
def _guess(rows: Floats, head: Floats, features: Features, layers: Any, guesses: Any) -> None:
    for side in range(features.sides):
        way = reading(features, side)
        units, slopes = layers.units[way.layer], layers.slopes[way.layer]
        if way.layer == side:
            for unit in range(HIDDEN):
                units[unit] = slopes[unit] = 0
            for place in range(way.start, way.stop):
                row = rows[way.part, features.indices[place]]
                for unit in range(HIDDEN):
                    units[unit] += row[unit]
            for unit in range(HIDDEN):
                units[unit] = min(max(units[unit], np.float32(0)), np.float32(CEILING))
        guesses[side] = 0.0 if way.head == NO_HEAD else _logit(head[way.part, way.head], units)
    softmax(guesses, features.sides)


@kernel
def descend(
    rows: Floats, head: Floats, steps: Floats, samples: Any, order: NDArray[np.int64], rate: float
) -> float:
    """One step for each sample in `order`. Returns the mean squared error before the steps.

    `steps` scales the rate for each feature, so that rare ones learn as much as common ones.
    """
    layers, guesses, error = _new_layers(), new_figures().by_seat, 0.0
    for number in order:
        features, chances = samples[number].seen, samples[number].chances
        _guess(rows, head, features, layers, guesses)
        for side in range(features.sides):
            way, miss = reading(features, side), chances[features.seat[side]] - guesses[side]
            if way.head != NO_HEAD:
                error, pull = error + miss * miss, np.float32(rate * miss)
                units, slopes = layers.units[way.layer], layers.slopes[way.layer]
                weights = head[way.part, way.head]
                for unit in range(HIDDEN):
                    slopes[unit] += pull * weights[unit] * np.float32(0 < units[unit] < CEILING)
                    weights[unit] += np.float32(0.25) * pull * units[unit]
        for side in range(features.sides):
            way, slopes = reading(features, side), layers.slopes[side]
            for place in range(way.start, way.stop if way.layer == side else 0):
                feature = features.indices[place]
                row, step = rows[way.part, feature], steps[way.part, feature]
                for unit in range(HIDDEN):
                    row[unit] += step * slopes[unit]
    return error / max(1, len(order))
