"""What a verdict on Steampunk Fantasy must add."""

from collections.abc import Sequence

from nukes_lab._analysis.hooks import AnalysisHooks
from nukes_lab._core.policy import Player
from nukes_lab._core.wording import counted
from nukes_lab._games.steampunk.setup import SteampunkSetup


class _SteampunkAnalysis(AnalysisHooks):
    setup: SteampunkSetup

    def cautions(self, players: Sequence[Player]) -> list[str]:
        inexact = sum(bool(unit.notes) for unit in self.setup.scenario.units.values())
        line = (
            f"The import was not exact for {counted(inexact, 'unit')}, marked *. One that lost a "
            "special rule is weaker here than at the table."
        )
        return [line] * bool(inexact)

    def limits(self, players: Sequence[Player], practised: bool) -> list[str]:
        return [
            *super().limits(players, practised),
            "They set no ambush, lay no smoke on purpose and plan no long manoeuvre, so an army "
            "that lives by those may do better with people.",
        ]


HOOKS = _SteampunkAnalysis
