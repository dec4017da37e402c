"""What Steampunk Fantasy adds to runs from a position, and to the table of turns."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from nukes_lab._core.game import CHANCE
from nukes_lab._core.policy import Player
from nukes_lab._core.record import GameRecord
from nukes_lab._games.steampunk.engine.game import Game
from nukes_lab._games.steampunk.players.batch import SteampunkBatch
from nukes_lab._games.steampunk.setup import SteampunkSetup
from nukes_lab._simulation.hooks import SimulationHooks


class _SteampunkSimulation(SimulationHooks):
    setup: SteampunkSetup

    @classmethod
    def setup_at(cls, game: Game) -> SteampunkSetup:
        return SteampunkSetup(game.scenario)

    def batch_from(
        self, starts: Sequence[Game], players: Sequence[Player], seed: int
    ) -> SteampunkBatch:
        return SteampunkBatch(starts, players, seed)

    def measures(self, game: Game, seat: int) -> dict[str, int]:
        army = self.setup.scenario.armies[seat].units
        models = [unit["models"] for name, unit in game.units.items() if name in army]
        return {"units": len(models), "models": sum(models), "score": game.scores[seat]}

    def turn_rows(self, record: GameRecord) -> Iterator[dict[str, Any]]:
        """Both seats have a row for each turn of the battle, with the orders written before it."""
        written = Counter[Any]()
        for game, after in itertools.pairwise(record.positions):
            written[game.to_move] += game.phase == "orders"
            if written[CHANCE]:
                for seat in range(game.seats):
                    row = {"turn": game.turn, "seat": seat, "actions": written[seat]}
                    yield row | self.measures(after, seat)
                written.clear()


HOOKS = _SteampunkSimulation
