"""Games that start from given positions, played in Python."""

from collections.abc import Sequence
from typing import Any

from nukes_lab._core.batch import Line
from nukes_lab._core.errors import InputError
from nukes_lab._core.policy import Player
from nukes_lab._core.record import GameRecord
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._simulation.python_batch import PythonBatch

# Stands for the position of a stored run, where that was of a user's own class.
NOT_STORED = "not stored"


class PositionBatch(PythonBatch):
    def __init__(
        self, setup: ResolvedSetup, players: Sequence[Player], seed: int, starts: Sequence[Any]
    ) -> None:
        super().__init__(setup, players, seed, None)
        self._starts = starts

    def opening(self, game: int) -> Any:
        if (start := self._starts[game % len(self._starts)]) is NOT_STORED:
            raise InputError(
                "These games began from a position of your own game, which is not stored: "
                "pass that position in load_results(..., setup=...)."
            )
        return start

    def record(self, game: int, line: Line) -> GameRecord:
        return GameRecord(self.opening(game), self.actions(game, line), None, self.setup)
