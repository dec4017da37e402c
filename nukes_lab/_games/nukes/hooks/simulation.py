"""What Nukes adds to runs from a position, and to the table of turns."""

from collections.abc import Sequence

from nukes_lab._core.policy import Player
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.players.batch import NukesBatch
from nukes_lab._games.nukes.position_setup import PositionSetup
from nukes_lab._simulation.hooks import SimulationHooks


class _NukesSimulation(SimulationHooks):
    @classmethod
    def setup_at(cls, game: Game) -> PositionSetup:
        return PositionSetup(game)

    def batch_from(
        self, starts: Sequence[Game], players: Sequence[Player], seed: int
    ) -> NukesBatch:
        return NukesBatch(starts, players, seed)

    def measures(self, game: Game, seat: int) -> dict[str, int]:
        own = [tokens for owner, tokens in game.units.values() if owner == seat]
        hostages = game.hostages
        return {
            "tokens": sum(own),
            "regions": len(own),
            "hostages": sum(hostages[seat]),
            "captive": sum(held[seat] for held in hostages),
            "isotopes": game.isotopes[seat],
        }


HOOKS = _NukesSimulation
