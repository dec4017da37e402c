"""How a report names a game of OpenSpiel."""

from collections.abc import Hashable, Sequence

from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._games.openspiel.setup import SpielSetup
from nukes_lab._report.commands import Commands
from nukes_lab._report.hooks import ReportHooks


class _SpielReport(ReportHooks):
    setup: SpielSetup

    @property
    def family(self) -> Hashable:
        return SpielSetup, self.setup.spiel.get_type().short_name

    def source(self, setup: ResolvedSetup, commands: Commands) -> Sequence[str]:
        assert isinstance(setup, SpielSetup)
        return [f"openspiel:{setup.game_string}"]


HOOKS = _SpielReport
