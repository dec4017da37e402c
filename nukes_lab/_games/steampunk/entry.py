"""Steampunk Fantasy, as the shared layers find it."""

from collections.abc import Iterator, Mapping
from typing import Any

from nukes_lab._core.entry import Entry
from nukes_lab._core.policy import Roster
from nukes_lab._core.registry import game_of
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._games.steampunk.formats.recognising import is_steampunk


class _Steampunk(Entry):
    def adopt(self, source: object) -> ResolvedSetup | None:
        if game_of(source) != self.name:
            return None
        from nukes_lab._games.steampunk.scenario.scenario import Scenario
        from nukes_lab._games.steampunk.setup import SteampunkSetup

        return SteampunkSetup(source) if isinstance(source, Scenario) else None

    def claims(self, source: object) -> bool:
        if isinstance(source, Mapping):
            return source.get("game") == self.name
        return is_steampunk(source)

    def load(self, source: Any, options: Mapping[str, Any]) -> ResolvedSetup:
        from nukes_lab._games.steampunk.formats.scenarios import load_scenario
        from nukes_lab._games.steampunk.setup import SteampunkSetup

        return SteampunkSetup(load_scenario(source)).with_rules(options)

    def restore(self, manifest: Mapping[str, Any]) -> ResolvedSetup:
        from nukes_lab._games.steampunk.formats.scenario_json import from_document
        from nukes_lab._games.steampunk.setup import SteampunkSetup

        return SteampunkSetup(from_document(manifest["setup"]))

    def position(self, document: Mapping[str, Any], setup: ResolvedSetup | None) -> Any:
        from nukes_lab._games.steampunk.engine.game import Game

        return Game.from_dict(document)

    def stored_position(self, document: Mapping[str, Any], setup: ResolvedSetup | None) -> Any:
        from nukes_lab._games.steampunk.engine.game import Game
        from nukes_lab._games.steampunk.scenario.scenario import Scenario

        return Game.from_dict(document, Scenario.from_dict(document, strict=False))

    def roster_for(self, game: Any) -> Roster:
        return next(self.rosters())

    def rosters(self) -> Iterator[Roster]:
        from nukes_lab._games.steampunk.players.roster import SteampunkRoster

        yield SteampunkRoster()

    def action(self, game: Any, given: Any) -> Any:
        return game.action(given)


ENTRY = _Steampunk()
