"""The kinds of player that the kernel plays."""

from dataclasses import dataclass
from typing import Any

from nukes_lab._core.effort import Tier
from nukes_lab._games.nukes.players.kernel.evaluation import (
    BY_HAND,
    LEARNED,
    RANDOM,
    SCRIPTED,
    SEARCHING,
)
from nukes_lab._games.nukes.players.seating import CompiledPlayer
from nukes_lab._games.nukes.players.tuning import players_of
from nukes_lab._players.nets import Net


@dataclass(frozen=True, repr=False)
class RandomPolicy(CompiledPlayer):
    @property
    def tier(self) -> Tier:
        return Tier.RANDOM

    def fill(self, record: Any) -> None:
        record.kind = RANDOM

    def to_document(self) -> dict[str, Any]:
        return {"kind": "random"}


@dataclass(frozen=True, repr=False)
class WeightedPolicy(CompiledPlayer):
    """A script: it plays the action whose outcome its weights score highest."""

    edition: str
    _weights: tuple[float, ...]
    noise: float

    @property
    def tier(self) -> Tier:
        return Tier.SCRIPTED

    @property
    def weights(self) -> dict[str, float]:
        return dict(zip(players_of(self.edition).weights, self._weights, strict=True))

    def fill(self, record: Any) -> None:
        record.kind, record.noise = SCRIPTED, self.noise
        record.weights[: len(self._weights)] = self._weights

    def to_document(self) -> dict[str, Any]:
        return {"kind": "weights", "weights": self.weights, "noise": self.noise}


@dataclass(frozen=True, repr=False)
class StrongPolicy(CompiledPlayer):
    """It searches if it has `nodes`. With several `nets`, the games of a run take them in turn."""

    edition: str
    nets: tuple[Net, ...]
    nodes: int
    noise: float

    @property
    def tier(self) -> Tier:
        return Tier.SEARCHING if self.nodes else Tier.JUDGING

    def fill(self, record: Any) -> None:
        record.kind, record.net = SEARCHING if self.nodes else LEARNED, BY_HAND
        record.nodes, record.noise = self.nodes, self.noise
        weights = list(players_of(self.edition).judgement.values())
        record.weights[: len(weights)] = weights

    def to_document(self) -> dict[str, Any]:
        nets = [net.digest for net in self.nets]
        return {"kind": "strong", "nets": nets, "nodes": self.nodes, "noise": self.noise}
