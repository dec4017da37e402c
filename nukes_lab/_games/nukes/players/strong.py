"""The players that search, or judge by a net, or both."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from nukes_lab._games.nukes.engine.game import Game, states_of
from nukes_lab._games.nukes.players.base import Policy, seating
from nukes_lab._games.nukes.players.kernel.evaluation import (
    BY_HAND,
    LEARNED,
    SEARCHING,
    follow_game,
)
from nukes_lab._games.nukes.players.tuning import players_of
from nukes_lab._players.nets import Net, shipped_nets

NOISE = 0.1

PLANS = {
    "search": "looks ahead by whole turns on a hand-written score",
    "learned": "plays the action that a net, trained by self-play, likes best",
    "expert": "looks ahead by whole turns on that net",
}


@dataclass(frozen=True, repr=False)
class StrongPolicy(Policy):
    """It searches if it has `nodes`. With several `nets`, the games of a run take them in turn."""

    nets: tuple[Net, ...]
    nodes: int
    noise: float

    def _nets(self) -> tuple[Net, ...]:
        return self.nets

    def _fill(self, record: Any) -> None:
        record.kind, record.net = SEARCHING if self.nodes else LEARNED, BY_HAND
        record.nodes, record.noise = self.nodes, self.noise
        weights = list(players_of(self._edition).judgement.values())
        record.weights[: len(weights)] = weights

    def _describe(self) -> dict[str, Any]:
        nets = [net.digest for net in self.nets]
        return {"kind": "strong", "nets": nets, "nodes": self.nodes, "noise": self.noise}


def commentator(edition: str) -> Callable[[Game, NDArray[np.int32]], NDArray[np.float64]]:
    """A function from a game to the first shipped net's chances, by turn and by seat."""
    players, nets, _ = seating(
        [StrongPolicy("", shipped_nets(edition)[:1], 0, 0, _edition=edition)], 0
    )

    def chances(opening: Game, line: NDArray[np.int32]) -> NDArray[np.float64]:
        odds = np.empty((len(line), opening.seats))
        turns = follow_game(states_of(opening), line, players, nets, odds)
        return expit(odds[:turns])

    return chances
