"""What a candidate's qualities are worth, as a share of the wins."""

from collections.abc import Mapping

import numpy as np

from nukes_lab._analysis.qualities import measure_qualities
from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import quoted
from nukes_lab._simulation.results import Results

# How many points of share a measure is worth, for each unit of it.
WEIGHTS = {
    "decisiveness": 5.0,
    "length": 0.0,
    "variety of endings": 5.0,
    "lead changes": 1.0,
    "comebacks": 5.0,
    "board used": 5.0,
}


def checked_weights(weights: Mapping[str, float] | None) -> dict[str, float]:
    for name, weight in (weights or {}).items():
        if not isinstance(weight, int | float) or not np.isfinite(weight):
            raise InputError(f"The weight of {name} must be a number, not {quoted(weight)}.")
    return WEIGHTS | {one_of("quality", name, WEIGHTS): w for name, w in (weights or {}).items()}


def worth(weights: Mapping[str, float], results: Results) -> float:
    table = measure_qualities(results, len(results), 0, RunOptions())
    values = table.set_index("measure")["value"]
    return float(sum(weight * values.get(name, 0) for name, weight in weights.items()) / 100)
