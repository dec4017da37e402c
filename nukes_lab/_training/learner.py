"""A net in training: its weights as floats, and the lessons that it has lately been given."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from nukes_lab._core.arrays import read_arrays, write_arrays
from nukes_lab._games.nukes.engine.edition import Edition
from nukes_lab._games.nukes.players.curriculum import curriculum_of
from nukes_lab._games.nukes.players.kernel.selfplay import sample_dtype
from nukes_lab._games.nukes.players.tuning import players_of
from nukes_lab._players.kernel.net import HEADS, HIDDEN, ONE, PARTS
from nukes_lab._players.nets import Net
from nukes_lab._training.kernel.descent import descend

_SAVED = ("rows", "head", "seen", "lessons", "counts")
# The most by which a rare feature's steps are lengthened.
_RAREST = 10.0
# Keeps the integer sums of a net from overflowing.
_LARGEST_WEIGHT = 6


class Learner:
    def __init__(
        self, start: Net | None, edition: Edition, local: bool, rng: np.random.Generator
    ) -> None:
        self._edition, known = edition, players_of(edition.name)
        general = known.general_features
        self._rows = np.zeros((PARTS, known.all_features if local else general, HIDDEN), np.float32)
        if start is None:
            self._rows[:, :general] = rng.uniform(-0.07, 0.08, (PARTS, general, HIDDEN))
            self._head = rng.uniform(-0.3, 0.3, (PARTS, HEADS, HIDDEN)).astype(np.float32)
        else:
            self._rows[:, : start._rows.shape[1]] = start._rows[:, : self._rows.shape[1]] / ONE
            self._head = (start._head / ONE).astype(np.float32)
        self._lessons = np.zeros(
            curriculum_of(edition.name).remembered, sample_dtype(known.features_dtype)
        )
        self._taught = 0
        self._seen = np.ones(self._rows.shape[:2])

    def learn(self, lessons: Any, rate: float, rng: np.random.Generator) -> float:
        """Take in new lessons, and practise on a sample of the remembered ones."""
        places = (self._taught + np.arange(len(lessons))) % len(self._lessons)
        _as_bytes(self._lessons)[places] = _as_bytes(lessons)
        self._taught += len(lessons)
        views = lessons["seen"][::8]
        numbers = views["indices"] + (views["sides"][:, None] > 2) * self._seen.shape[1]
        active = numbers[np.arange(numbers.shape[1]) < views["active"][:, None]]
        self._seen += np.bincount(active, minlength=self._seen.size).reshape(self._seen.shape)
        rarity = self._seen.max(axis=1, keepdims=True) / self._seen
        steps = np.minimum(np.sqrt(rarity), _RAREST).astype(np.float32)
        repeats = curriculum_of(self._edition.name).repeats
        order = rng.integers(min(self._taught, len(self._lessons)), size=repeats * len(lessons))
        return descend(self._lessons.view(np.recarray), self._rows, self._head, steps, order, rate)

    def save(self, path: Path, rounds: int) -> None:
        lessons = _as_bytes(self._lessons)[: self._taught]
        arrays = (self._rows, self._head, self._seen, lessons, np.array([self._taught, rounds]))
        write_arrays(path, dict(zip(_SAVED, arrays, strict=True)), packed=False)

    def restore(self, path: Path) -> int:
        """Become what was saved, and say after how many rounds that was."""
        rows, head, seen, lessons, counts = read_arrays(
            path, _SAVED, "a checkpoint", 2 * self._lessons.nbytes
        )
        self._rows[:], self._head[:], self._seen[:] = rows, head, seen
        _as_bytes(self._lessons)[: len(lessons)] = lessons
        self._taught, rounds = counts.tolist()
        return rounds

    def net(self, training: Mapping[str, Any]) -> Net:
        rows, head = (
            np.rint(weights.clip(-_LARGEST_WEIGHT, _LARGEST_WEIGHT) * ONE).astype(np.int16)
            for weights in (self._rows, self._head)
        )
        return Net(rows, head, training, self._edition.name)


def _as_bytes(lessons: Any) -> Any:
    """Rows of bytes are copied many times faster than records."""
    return lessons.view(np.uint8).reshape(len(lessons), lessons.dtype.itemsize)
