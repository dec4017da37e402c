"""What a game with value nets supplies for training them, in its `hooks/training.py`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.entry import entry_with
from nukes_lab._core.registry import hooks_module
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._players.nets import Net


class Course(ABC):
    """The training of one edition's nets."""

    edition: str
    # A position's features as `seen`, with the `chances` by seat that it should be given.
    sample: np.dtype[Any]
    # Games to train from nothing, games to tune a net to a set-up, and games on each drawn set-up.
    games: int
    tuning: int
    games_per_board: int
    # How many of the latest samples the learner keeps, and about how often it is fitted to each.
    remembered: int
    repeats: int

    @property
    @abstractmethod
    def for_master(self) -> "MasterCourse": ...

    @property
    @abstractmethod
    def manifest(self) -> Mapping[str, Any]:
        """What tells its checkpoints from those of another edition, or of older rules."""

    @abstractmethod
    def draw(self, rng: np.random.Generator) -> ResolvedSetup:
        """Draw a set-up to train a general net on."""

    @abstractmethod
    def self_play(
        self, openings: Sequence[Any], nets: Sequence[Net], learner: Net, seed: int, game: int
    ) -> NDArray[Any]:
        """Play a game from each opening, numbered from `game`, and give the learner's samples."""


class Seat(NamedTuple):
    net: Net
    # False for a net that is only there to be played against.
    learns: bool = True


class MasterCourse(ABC):
    """The training of one edition's policy-value nets, on what a search makes of their games."""

    edition: str
    # A position as self-play keeps it, and as `policy_descent` takes it.
    sample: np.dtype[Any]
    example: np.dtype[Any]
    # As in `Course`.
    games: int
    tuning: int
    games_per_board: int

    @abstractmethod
    def draw(self, rng: np.random.Generator) -> ResolvedSetup:
        """Draw a set-up to train general nets on."""

    @abstractmethod
    def self_play(
        self, openings: Sequence[Any], seats: Sequence[Seat], seed: int, game: int
    ) -> NDArray[Any]:
        """Play a game from each opening, numbered from `game`, and give their samples."""

    @abstractmethod
    def encode(self, samples: Any, order: NDArray[np.int64], is_tuned: bool, examples: Any) -> int:
        """Fill in examples from those samples, and return how many they gave."""


def course_for(edition: str | None) -> Course:
    entry, name = entry_with(edition)
    return hooks_module(entry.name, "training").HOOKS(name)
