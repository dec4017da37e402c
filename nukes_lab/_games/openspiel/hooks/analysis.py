"""What a verdict must say where OpenSpiel's game has more outcomes than winning and losing."""

from collections.abc import Sequence

from nukes_lab._analysis.hooks import AnalysisHooks
from nukes_lab._core.policy import Player
from nukes_lab._games.openspiel.setup import SpielSetup


class _SpielAnalysis(AnalysisHooks):
    setup: SpielSetup

    def limits(self, players: Sequence[Player], practised: bool) -> list[str]:
        limits = super().limits(players, practised)
        if self.setup.spiel.max_utility() != 1:
            limits.append(
                "The seat with the highest score counts as the winner, by however much. "
                "Players who seek points, and not wins, may differ."
            )
        return limits


HOOKS = _SpielAnalysis
