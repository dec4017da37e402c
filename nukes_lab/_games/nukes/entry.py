"""Nukes, as the shared layers find it."""

from collections.abc import Mapping, Sequence
from typing import Any

from nukes_lab._core.entry import Entry
from nukes_lab._core.errors import InputError
from nukes_lab._core.policy import Roster
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.wording import counted, quoted
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.editions import EDITIONS
from nukes_lab._games.nukes.engine.rules import as_rules
from nukes_lab._games.nukes.setup import NukesSetup


class _Nukes(Entry):
    is_default, editions = True, EDITIONS

    def adopt(self, source: object) -> ResolvedSetup | None:
        return NukesSetup(source) if isinstance(source, Layout) else None

    def load(self, source: Any, options: Mapping[str, Any]) -> ResolvedSetup:
        from nukes_lab._games.nukes.formats.layouts import load_layout

        rules = dict(options)
        homes, edition, seats = (rules.pop(key, None) for key in ("homes", "edition", "seats"))
        layout = load_layout(source, homes=homes, edition=edition)
        if seats not in (None, layout.seats):
            homes = counted(layout.seats, "home")
            raise InputError(f"This board has {homes}, so it cannot have {quoted(seats)} seats.")
        return NukesSetup(layout).with_rules(rules) if rules else NukesSetup(layout)

    def restore(self, manifest: Mapping[str, Any]) -> ResolvedSetup:
        from nukes_lab._games.nukes.formats.layout_json import from_document

        layout = from_document(manifest["layout"])
        return NukesSetup(layout, as_rules(manifest["rules"], layout.edition))

    def position(self, document: Mapping[str, Any], setup: ResolvedSetup | None) -> Any:
        from nukes_lab._games.nukes.engine.game import Game

        return Game.from_dict({key: value for key, value in document.items() if key != "game"})

    def roster_for(self, game: Any) -> Roster:
        return self.roster_named(game.edition)

    def roster_named(self, edition: str) -> Roster:
        from nukes_lab._games.nukes.players.roster import NukesRoster

        return NukesRoster(edition)

    def action(self, game: Any, given: Any) -> Any:
        if (action := self.parsed(given)) not in game.legal_actions():
            # The game says why.
            game.play(action)
        return action

    def parsed(self, given: Any) -> Any:
        from nukes_lab._games.nukes.engine.action import Action

        return given if isinstance(given, Action) else Action(given)

    def typed_action(self, game: Any, text: str) -> tuple[Any, int]:
        from nukes_lab._games.nukes.engine.action import first_typed

        action, length = first_typed(text)
        return self.action(game, action), length

    def seats_left(self, game: Any, setup: ResolvedSetup | None) -> Sequence[int]:
        from nukes_lab._games.nukes.engine.game import state_of

        return [seat for seat in range(game.seats) if state_of(game).in_game[seat]]

    def swaps_players(self, action: Any) -> bool:
        return bool(action == "take")


ENTRY = _Nukes()
