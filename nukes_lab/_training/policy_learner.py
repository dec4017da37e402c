"""A policy-value net in training: its weights as floats, and their running average."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._players.kernel.net import ONE
from nukes_lab._players.kernel.policy_net import layer_shapes
from nukes_lab._players.nets import Net, layers_of, net_of, shape_for, weights_of
from nukes_lab._training.kernel.policy_descent import descend, weights_dtype

# Keeps the integer sums of a net from overflowing.
_LARGEST_WEIGHT = 6
# The spread of the starting weights of the layers that a value net lacks.
_SPREADS = {"dense": 0.06, "dense_head": 0.02, "query": 0.1, "action_rows": 0.05}
# Single steps are noisy, so the net that plays is an average over about this many.
_AVERAGED_STEPS = 150_000


class PolicyLearner:
    """It starts from a net of its own kind, or from two value nets side by side."""

    def __init__(self, start: Sequence[Net], rng: np.random.Generator) -> None:
        self._edition, shape = start[0].edition, shape_for(start[0].edition)
        self._shapes = layer_shapes(shape.master, shape.actions)
        self._weights = np.zeros(1, weights_dtype(shape.master, shape.actions))
        layers = layers_of(start[0]) if len(start) == 1 else _joined(start, self._shapes, rng)
        for name, layer in layers.items():
            self._weights[name][0] = layer / ONE
        floats = sum(layer.size for layer in layers.values())
        self._floats = self._weights.view(np.float32)[:floats]
        self._average = self._floats.copy()

    @property
    def arrays(self) -> list[NDArray[Any]]:
        """All that it has learned, for a checkpoint to read or to overwrite."""
        return [self._weights.view(np.uint8), self._average]

    def fit(self, examples: Any, order: NDArray[np.int64], rate: float) -> None:
        descend(examples, self._weights.view(np.recarray), order, rate)

    def average_in(self, steps: int) -> None:
        taken = int(self._weights["steps"].sum())
        share = min(1.0, steps / max(1, min(_AVERAGED_STEPS, taken // 4)))
        self._average += np.float32(share) * (self._floats - self._average)

    def net(self, training: Mapping[str, Any]) -> Net:
        whole = np.rint(self._average.clip(-_LARGEST_WEIGHT, _LARGEST_WEIGHT) * ONE).astype("<i2")
        ends = np.cumsum([np.prod(shape) for shape in self._shapes.values()])
        parts = zip(self._shapes.items(), np.split(whole, ends[:-1]), strict=True)
        layers = {name: part.reshape(shape) for (name, shape), part in parts}
        return net_of(layers, training, self._edition)


def _joined(
    nets: Sequence[Net], shapes: Mapping[str, tuple[int, ...]], rng: np.random.Generator
) -> dict[str, NDArray[Any]]:
    """Give layers whose value is about the mean of the nets', and whose policy is noise."""
    layers = {name: rng.normal(0, _SPREADS.get(name, 0) * ONE, s) for name, s in shapes.items()}
    rows, heads = zip(*map(weights_of, nets), strict=True)
    layers["rows"][:, : rows[0].shape[1]] = np.concatenate(rows, axis=2)
    layers["head"][:] = np.concatenate(heads, axis=2) / len(nets)
    layers["action_rows"][0] = 0
    # These weights stay as they are: the rows before them learn steadily only at a fixed scale.
    layers["action_head"][:] = np.resize([ONE, -ONE], shapes["action_head"])
    return layers
