"""A user's own players and records, in the balance panel and the viewer."""

from collections.abc import Mapping

from nukes_lab._core.effort import EFFORTS
from nukes_lab._core.policy import PolicyLike
from nukes_lab._core.record import GameRecord, position_of, setup_of
from nukes_lab._core.record_text import load_record
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._games.own.setup import OwnSetup
from nukes_lab._simulation.faults import blamed
from nukes_lab._widgets.hooks import WidgetHooks


class _OwnWidgets(WidgetHooks):
    setup: OwnSetup

    @classmethod
    def setup_for(cls, record: GameRecord) -> ResolvedSetup | None:
        """Give it the record's options, which may differ from those that it was opened with."""
        setup, stored = setup_of(record), (position_of(record) or {}).get("options")
        if setup is None or not isinstance(stored, dict):
            return setup
        own = setup.to_document()["setup"]["options"]
        return setup.with_rules({n: value for n, value in stored.items() if value != own.get(n)})

    def read(self, content: bytes) -> GameRecord:
        with blamed():
            return load_record(content, setup=self.setup)

    def players(self) -> Mapping[str, PolicyLike]:
        if self.setup.supplied("players") is None:
            return super().players()
        with blamed():
            own = {player.name: player for player in self.setup.levels(EFFORTS["quick"])}
        return {**super().players(), **own}


HOOKS = _OwnWidgets
