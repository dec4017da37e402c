"""Stochastic gradient descent on a net's weights, held as floats."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.jit import inlined, kernel
from nukes_lab._compiled.primitives import on_stack
from nukes_lab._players.kernel.features import MOST_SIDES, NO_HEAD, Features, reading
from nukes_lab._players.kernel.net import CEILING, HIDDEN, new_values, softmax

Floats = NDArray[np.float32]

_new_layers = on_stack(
    np.dtype([(name, np.float32, (MOST_SIDES, HIDDEN)) for name in ("units", "gradients")])
)


@inlined
def _logit(head: Floats, units: Floats) -> float:
    total = 0.0
    for unit in range(HIDDEN):
        total += head[unit] * units[unit]
    return total


@inlined
def _forward(rows: Floats, head: Floats, features: Features, layers: Any, predicted: Any) -> None:
    for side in range(features.sides):
        wiring = reading(features, side)
        units, gradients = layers.units[wiring.layer], layers.gradients[wiring.layer]
        if wiring.layer == side:
            for unit in range(HIDDEN):
                units[unit] = gradients[unit] = 0
            for place in range(wiring.start, wiring.stop):
                row = rows[wiring.part, features.indices[place]]
                for unit in range(HIDDEN):
                    units[unit] += row[unit]
            for unit in range(HIDDEN):
                units[unit] = min(max(units[unit], np.float32(0)), np.float32(CEILING))
        predicted[side] = (
            0.0 if wiring.head == NO_HEAD else _logit(head[wiring.part, wiring.head], units)
        )
    softmax(predicted, features.sides)


@kernel
def descend(
    samples: Any, rows: Floats, head: Floats, steps: Floats, order: NDArray[np.int64], rate: float
) -> float:
    """Take a step for each sample in `order`, and return the mean squared error before them.

    `steps` scales the rate for each feature, so that rare ones learn as much as common ones.
    """
    layers, predicted, loss = _new_layers(), new_values().by_seat, 0.0
    for number in order:
        features, chances = samples[number].seen, samples[number].chances
        _forward(rows, head, features, layers, predicted)
        for side in range(features.sides):
            wiring, error = reading(features, side), chances[features.seat[side]] - predicted[side]
            if wiring.head != NO_HEAD:
                loss, delta = loss + error * error, np.float32(rate * error)
                units, gradients = layers.units[wiring.layer], layers.gradients[wiring.layer]
                weights = head[wiring.part, wiring.head]
                for unit in range(HIDDEN):
                    gradients[unit] += delta * weights[unit] * np.float32(0 < units[unit] < CEILING)
                    weights[unit] += np.float32(0.25) * delta * units[unit]
        for side in range(features.sides):
            wiring, gradients = reading(features, side), layers.gradients[side]
            for place in range(wiring.start, wiring.stop if wiring.layer == side else 0):
                feature = features.indices[place]
                row, step = rows[wiring.part, feature], steps[wiring.part, feature]
                for unit in range(HIDDEN):
                    row[unit] += step * gradients[unit]
    return loss / max(1, len(order))
