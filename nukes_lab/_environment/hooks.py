"""What a game may tell an environment, in its `hooks/environment.py`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.game import MOST_ACTIONS
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.streams import Stream


class EnvironmentHooks(ABC):
    # A game is truncated after this many actions.
    most_actions: float = MOST_ACTIONS

    def __init__(self, setup: ResolvedSetup) -> None:
        self.setup = setup

    @property
    @abstractmethod
    def action_names(self) -> Sequence[str]:
        """What each number of the action space stands for."""

    @abstractmethod
    def numbered(self, game: Any) -> Mapping[int, Any]:
        """Give the mover's legal actions by their numbers."""

    @property
    @abstractmethod
    def observation_names(self) -> Sequence[str]:
        """What each entry of an observation stands for."""

    @abstractmethod
    def observation(self, game: Any, seat: int, stream: Stream) -> NDArray[np.float32]:
        """Describe all that a seat knows. `stream` is for drawing the secrets again."""

    def agents_by_seat(self, game: Any) -> Sequence[int]:
        """Say which agent sits in each seat."""
        return range(self.setup.seats)

    def rewards(self, game: Any) -> Sequence[float]:
        """Give a finished game's rewards by seat: 1 for the winner, which the others pay."""
        winner, seats = game.result.winner, range(self.setup.seats)
        if winner is None:
            return [0.0 for _ in seats]
        return [1.0 if seat == winner else -1 / (len(seats) - 1) for seat in seats]

    def text(self, game: Any) -> str:
        return str(game)
