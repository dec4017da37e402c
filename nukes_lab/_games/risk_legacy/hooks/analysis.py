"""What a verdict on Risk Legacy must add."""

from collections.abc import Sequence

from nukes_lab._analysis.hooks import AnalysisHooks
from nukes_lab._core.policy import Player
from nukes_lab._games.risk_legacy.setup import RiskSetup


class _RiskAnalysis(AnalysisHooks):
    setup: RiskSetup

    def cautions(self, players: Sequence[Player]) -> list[str]:
        board, lines = self.setup.board, []
        if "draft" in board.packs:
            lines.append(
                "The draft sets the turn order here. The starter is the seat that drafted the "
                "first turn, but the later places count clockwise from it, and not as drafted."
            )
        if len({board.wins.get(player, 0) for player in self.setup.players}) > 1:
            lines.append(
                "The players differ in their wins, so a seat's share has its missiles in it."
            )
        return lines

    def limits(self, players: Sequence[Player], practised: bool) -> list[str]:
        return [
            *super().limits(players, practised),
            "Their styles are extreme: search strikes early and leaves its HQ thin, and learned "
            "keeps its army at home until a rival slips. Trust most what all the levels show.",
            "They make no deals. People who agree to stop a leader may shrink any advantage.",
        ]


HOOKS = _RiskAnalysis
