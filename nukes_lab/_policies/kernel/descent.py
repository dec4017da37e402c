"""Stochastic gradient descent on a net's weights, held as floats."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._compiled.jit import inlined, kernel
from nukes_lab._compiled.primitives import on_stack
from nukes_lab._policies.kernel.net import CEILING, HIDDEN, softmax

Floats = NDArray[np.float32]

_new_layer = on_stack(
    np.dtype([("units", np.float32, (HIDDEN,)), ("slopes", np.float32, (HIDDEN,))])
)


@inlined
def _logit(head: Floats, units: Floats) -> float:
    total = 0.0
    for unit in range(HIDDEN):
        total += head[unit] * units[unit]
    return total


@kernel
def descend(
    rows: Floats, head: Floats, steps: Floats, lessons: Any, order: NDArray[np.int64], rate: float
) -> float:
    """One step for each lesson in `order`. Returns the mean squared error before the steps.

    `steps` scales the rate for each feature, so that rare ones learn as much as common ones.
    """
    layer, error = _new_layer(), 0.0
    units, slopes = layer.units, layer.slopes
    for number in order:
        view, chances = lessons[number].seen, lessons[number].chances
        part = view.sides - 2
        for unit in range(HIDDEN):
            units[unit] = slopes[unit] = 0
        for place in range(view.active):
            row = rows[part, view.features[place]]
            for unit in range(HIDDEN):
                units[unit] += row[unit]
        for unit in range(HIDDEN):
            units[unit] = min(max(units[unit], np.float32(0)), np.float32(CEILING))
        second = _logit(head[part, 1], units) if part else 0.0
        third = _logit(head[part, 2], units) if part else -np.inf
        guesses = softmax(_logit(head[part, 0], units), second, third)
        for side in range(3 if part else 1):
            miss = chances[view.seat[side]] - guesses[side]
            error, pull, weights = error + miss * miss, np.float32(rate * miss), head[part, side]
            for unit in range(HIDDEN):
                slopes[unit] += pull * weights[unit] * np.float32(0 < units[unit] < CEILING)
                weights[unit] += np.float32(0.25) * pull * units[unit]
        for place in range(view.active):
            row, step = rows[part, view.features[place]], steps[part, view.features[place]]
            for unit in range(HIDDEN):
                row[unit] += step * slopes[unit]
    return error / max(1, len(order))
