"""A net in training: its weights as floats, and the latest samples of its games."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from nukes_lab._core.arrays import read_arrays, write_arrays
from nukes_lab._players.kernel.net import HEADS, HIDDEN, ONE, PARTS
from nukes_lab._players.nets import Net, shape_for, weights_of
from nukes_lab._training.hooks import Course
from nukes_lab._training.kernel.descent import descend
from nukes_lab._training.replay import ReplayBuffer

_SAVED = ("rows", "head", "seen", "lessons", "counts")
# The most by which a rare feature's steps are lengthened.
_RAREST = 10.0
# Keeps the integer sums of a net from overflowing.
_LARGEST_WEIGHT = 6


class Learner:
    def __init__(
        self, start: Net | None, course: Course, local: bool, rng: np.random.Generator
    ) -> None:
        self._course, shape = course, shape_for(course.edition)
        general = shape.general
        self._rows = np.zeros((PARTS, shape.local if local else general, HIDDEN), np.float32)
        if start is None:
            self._rows[:, :general] = rng.uniform(-0.07, 0.08, (PARTS, general, HIDDEN))
            self._head = rng.uniform(-0.3, 0.3, (PARTS, HEADS, HIDDEN)).astype(np.float32)
        else:
            rows, head = weights_of(start)
            self._rows[:, : rows.shape[1]] = rows[:, : self._rows.shape[1]] / ONE
            self._head = (head / ONE).astype(np.float32)
        self._buffer = ReplayBuffer(course.remembered, course.sample)
        self._seen = np.ones(self._rows.shape[:2])

    def learn(self, samples: Any, rate: float, rng: np.random.Generator) -> float:
        """Take in new samples, and fit the weights to a draw from the remembered ones."""
        self._buffer.add(samples)
        features = samples["seen"][::8]
        numbers = features["indices"] + (features["sides"][:, None] > 2) * self._seen.shape[1]
        active = numbers[np.arange(numbers.shape[1]) < features["active"][:, None]]
        self._seen += np.bincount(active, minlength=self._seen.size).reshape(self._seen.shape)
        rarity = self._seen.max(axis=1, keepdims=True) / self._seen
        steps = np.minimum(np.sqrt(rarity), _RAREST).astype(np.float32)
        order = self._buffer.draw(self._course.repeats * len(samples), rng)
        remembered = self._buffer.samples.view(np.recarray)
        return descend(remembered, self._rows, self._head, steps, order, rate)

    def save(self, path: Path, rounds: int) -> None:
        counts = np.array([self._buffer.taken, rounds])
        arrays = (self._rows, self._head, self._seen, self._buffer.filled, counts)
        write_arrays(path, dict(zip(_SAVED, arrays, strict=True)), packed=False)

    def restore(self, path: Path) -> int:
        """Become what was saved, and say after how many rounds that was."""
        rows, head, seen, samples, counts = read_arrays(
            path, _SAVED, "a checkpoint", 2 * self._buffer.samples.nbytes
        )
        self._rows[:], self._head[:], self._seen[:] = rows, head, seen
        taken, rounds = counts.tolist()
        self._buffer.restore(samples, taken)
        return rounds

    def net(self, training: Mapping[str, Any]) -> Net:
        rows, head = (
            np.rint(weights.clip(-_LARGEST_WEIGHT, _LARGEST_WEIGHT) * ONE).astype(np.int16)
            for weights in (self._rows, self._head)
        )
        return Net(rows, head, training, self._course.edition)
