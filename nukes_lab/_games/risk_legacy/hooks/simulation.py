"""What Risk Legacy adds to runs from a position, and to the table of turns."""

from collections.abc import Sequence

from nukes_lab._core.policy import Player
from nukes_lab._games.risk_legacy.engine.game import Game, setting_of
from nukes_lab._games.risk_legacy.players.batch import RiskBatch
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._simulation.hooks import SimulationHooks


class _RiskSimulation(SimulationHooks):
    @classmethod
    def setup_at(cls, game: Game) -> RiskSetup:
        board = setting_of(game).board
        return RiskSetup(board, game.seats, game.rules, "", game.players, game.campaign)

    def batch_from(self, starts: Sequence[Game], players: Sequence[Player], seed: int) -> RiskBatch:
        return RiskBatch(starts, players, seed)

    def measures(self, game: Game, seat: int) -> dict[str, int]:
        held = {name: troops for name, (owner, troops) in game.troops.items() if owner == seat}
        return {
            "territories": len(held),
            "troops": sum(held.values()),
            "hqs": len(held.keys() & game.hqs.keys()),
            "stars": game.stars[seat],
        }


HOOKS = _RiskSimulation
