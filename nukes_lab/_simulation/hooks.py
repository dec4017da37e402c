"""What a game may add to runs that start from a position, in its `hooks/simulation.py`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nukes_lab._core.batch import Batch
from nukes_lab._core.entry import resolve
from nukes_lab._core.game import CHANCE
from nukes_lab._core.policy import Player, entry_for
from nukes_lab._core.record import GameRecord
from nukes_lab._core.registry import hooks_module
from nukes_lab._core.resolved import ResolvedSetup, hooks_for
from nukes_lab._simulation.position_batch import PositionBatch


class SimulationHooks:
    def __init__(self, setup: ResolvedSetup) -> None:
        self.setup = setup

    @classmethod
    def setup_at(cls, game: Any) -> ResolvedSetup:
        """Find the set-up of a position, so far as the position tells it."""
        return resolve(game.setup)

    def batch_from(self, starts: Sequence[Any], players: Sequence[Player], seed: int) -> Batch:
        """Make a batch whose games take these positions in turn."""
        return PositionBatch(self.setup, players, seed, starts)

    def start_document(self, game: Any) -> Mapping[str, Any]:
        """Write a position for a manifest."""
        return game.to_dict()

    def measures(self, game: Any, seat: int) -> Mapping[str, Any]:
        """Give the game's own columns of `results.turns`, once the seat's turn is over."""
        return {}

    def turn_rows(self, record: GameRecord) -> Iterator[dict[str, Any]]:
        """Give a game's rows of `results.turns`. A turn under way at the start has the number 0."""
        step, turn = 0, int(not getattr(record.start, "mid_turn", False))
        for seat, actions in record.turns():
            step += len(actions)
            if seat != CHANCE:
                row = {"turn": turn, "seat": seat, "actions": len(actions)}
                yield row | dict(self.measures(record.positions[step], seat)) | row
                turn += 1


def simulation_hooks(setup: ResolvedSetup) -> SimulationHooks:
    return hooks_for(setup, "simulation", SimulationHooks)


def is_position(source: object) -> bool:
    return not isinstance(source, type) and all(
        hasattr(source, name) for name in ("legal_actions", "play")
    )


def setup_at(game: Any) -> ResolvedSetup:
    module = hooks_module(entry_for(game).name, "simulation")
    return (module.HOOKS if module else SimulationHooks).setup_at(game)
