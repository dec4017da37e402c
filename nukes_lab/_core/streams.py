"""Seeded random numbers for play in Python."""

import _random
import functools
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np

FOR_PLAYERS, FOR_CHANCE = 0, 1


class Stream:
    """The numbers that one game of a seed has for one purpose.

    `random()` is uniform on [0, 1). Users' code gets `generator`, which is made only when asked
    for, as that takes longer than a small game does.
    """

    def __init__(self, seed: int, game: int = 0, purpose: int = FOR_PLAYERS) -> None:
        self._key = (seed, game, purpose) if purpose else (seed, game)
        # The base of random.Random gives the same numbers, and a small game feels the difference.
        self.random = _random.Random((seed << 64 | game) << 1 | purpose).random

    @functools.cached_property
    def generator(self) -> "np.random.Generator":
        import numpy as np

        return np.random.default_rng(self._key)
