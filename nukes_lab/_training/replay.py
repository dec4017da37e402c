"""The latest samples of self-play, from which learners draw."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


class ReplayBuffer:
    def __init__(self, room: int, sample: np.dtype[Any]) -> None:
        self.samples, self.taken = np.zeros(room, sample), 0

    @property
    def filled(self) -> NDArray[np.uint8]:
        """The samples so far as rows of bytes, which are copied many times faster than records."""
        return _as_bytes(self.samples)[: self.taken]

    def add(self, samples: NDArray[Any]) -> None:
        places = (self.taken + np.arange(len(samples))) % len(self.samples)
        _as_bytes(self.samples)[places] = _as_bytes(samples)
        self.taken += len(samples)

    def draw(self, number: int, rng: np.random.Generator) -> NDArray[np.int64]:
        return rng.integers(min(self.taken, len(self.samples)), size=number)

    def restore(self, filled: NDArray[np.uint8], taken: int) -> None:
        self.taken = taken
        self.filled[:] = filled


def _as_bytes(samples: NDArray[Any]) -> NDArray[np.uint8]:
    return samples.view(np.uint8).reshape(len(samples), samples.dtype.itemsize)
