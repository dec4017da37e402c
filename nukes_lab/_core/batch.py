"""Players seated at a set-up, ready to play any numbered game of a seed."""

import enum
from abc import ABC, abstractmethod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.record import GameRecord

ROTATE = "rotate"
# A row's `first` in a game where nobody starts.
NO_STARTER = -1
# The seat that moves first, ROTATE, or None where the game decides.
First: TypeAlias = int | str | None
# A game's actions, as numbers that mean something to its batch alone.
Line: TypeAlias = NDArray[np.int32]
LINE = "line"


class Parallel(enum.Enum):
    NOT, ON_THREADS, ON_PROCESSES = range(3)


class Batch(ABC):
    """Game n depends on the seed and n alone.

    A row has `first`, `winner` (-1 for none), `ending` (a name, or a place among the set-up's
    endings), `turns`, `actions`, `fingerprint`, and any whole numbers of the game's own. Under
    the pie rule it has `taken`: the players changed seats, and `winner` stayed with the seat.
    """

    row: np.dtype[Any]
    parallel: Parallel
    # Whether playing a game again costs so much that runs should keep its actions.
    is_slow: bool
    # The games take the starters in turn, and after each round of those, the players' next nets.
    starters = 1
    nets = 1

    def net_index(self, game: Any) -> Any:
        """Say which of their nets the players use, for one game's number or for many."""
        return game // self.starters % self.nets

    def play(self, start: int, games: int) -> NDArray[Any]:
        """Give a row for each of that many games, from number `start`."""
        return self.rows([self.play_one(start + offset) for offset in range(games)])

    def rows(self, played: list[tuple[tuple[Any, ...], Line]]) -> NDArray[Any]:
        """Join games into an array, which has their lines too if they are worth keeping."""
        if not self.is_slow:
            return np.array([row for row, _ in played], self.row)
        fields = [(name, self.row[name]) for name in self.row.names or ()]
        return np.array([(*row, line) for row, line in played], [*fields, (LINE, object)])

    @abstractmethod
    def play_one(self, game: int) -> tuple[tuple[Any, ...], Line]:
        """Give the values of one game's row, and its line."""

    @abstractmethod
    def opening(self, game: int) -> Any:
        """Give the position from which a game starts."""

    @abstractmethod
    def record(self, game: int, line: Line) -> GameRecord: ...
