"""Risk Legacy, as the shared layers find it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nukes_lab._core.entry import Entry
from nukes_lab._core.options import as_typed
from nukes_lab._core.policy import Roster
from nukes_lab._core.registry import game_of
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._games.risk_legacy.formats.recognising import is_risk


class _RiskLegacy(Entry):
    def adopt(self, source: object) -> ResolvedSetup | None:
        if game_of(source) != self.name:
            return None
        from nukes_lab._games.risk_legacy.board.board import Board
        from nukes_lab._games.risk_legacy.setup import RiskSetup

        return RiskSetup(source) if isinstance(source, Board) else None

    def claims(self, source: object) -> bool:
        return is_risk(source)

    def load(self, source: Any, options: Mapping[str, Any]) -> ResolvedSetup:
        from nukes_lab._games.risk_legacy.formats.maps import load_map
        from nukes_lab._games.risk_legacy.setup import RiskSetup

        rest = dict(options)
        two_way = as_typed("two_way", rest.pop("two_way", False), True)
        return RiskSetup.from_file(load_map(source, two_way)).with_rules(rest)

    def restore(self, manifest: Mapping[str, Any]) -> ResolvedSetup:
        from nukes_lab._games.risk_legacy.setup import RiskSetup

        return RiskSetup.from_document(manifest["setup"])

    def position(self, document: Mapping[str, Any], setup: ResolvedSetup | None) -> Any:
        from nukes_lab._games.risk_legacy.engine.game import Game

        return Game.from_dict(document)

    def roster_for(self, game: Any) -> Roster:
        return next(self.rosters())

    def rosters(self) -> Iterator[Roster]:
        from nukes_lab._games.risk_legacy.players.roster import RiskRoster

        yield RiskRoster()

    def action(self, game: Any, given: Any) -> Any:
        return game.action(given)

    def seats_left(self, game: Any, setup: ResolvedSetup | None) -> Sequence[int]:
        return game.seats_left


ENTRY = _RiskLegacy()
