"""OpenSpiel's own measure of a turn."""

from typing import Any

from nukes_lab._simulation.hooks import SimulationHooks


class _SpielSimulation(SimulationHooks):
    def measures(self, game: Any, seat: int) -> dict[str, float]:
        return {"returns": game.state.returns()[game.player_at(seat)]}


HOOKS = _SpielSimulation
