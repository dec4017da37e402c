"""The strongest player: a search by whole turns, on policy-value nets."""

from dataclasses import dataclass
from typing import Any

from nukes_lab._core.effort import Tier
from nukes_lab._games.nukes.players.kernel.evaluation import MASTER
from nukes_lab._games.nukes.players.seating import CompiledPlayer
from nukes_lab._players.nets import Net

# Its own turn takes about this many nodes, so with no more it does not look beyond it.
OWN_TURN = 50


@dataclass(frozen=True, repr=False)
class MasterPolicy(CompiledPlayer):
    """With several `nets`, the games of a run take them in turn."""

    edition: str
    nets: tuple[Net, ...]
    nodes: int
    noise: float

    @property
    def tier(self) -> Tier:
        return Tier.SEARCHING if self.nodes > OWN_TURN else Tier.JUDGING

    def fill(self, record: Any) -> None:
        record.kind, record.nodes, record.noise = MASTER, self.nodes, self.noise

    def to_document(self) -> dict[str, Any]:
        nets = [net.digest for net in self.nets]
        return {"kind": "master", "nets": nets, "nodes": self.nodes, "noise": self.noise}
