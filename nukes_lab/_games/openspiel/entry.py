"""OpenSpiel's games, as the shared layers find them."""

import importlib.util
from collections.abc import Mapping, Sequence
from typing import Any

from nukes_lab._core.entry import Entry
from nukes_lab._core.errors import InputError
from nukes_lab._core.policy import Roster
from nukes_lab._core.resolved import ResolvedSetup

_PREFIX = "openspiel:"


def _setup(game_string: object) -> Any:
    if importlib.util.find_spec("pyspiel") is None:
        raise InputError(
            "OpenSpiel's games need the extra 'openspiel': pip install '.[openspiel]'."
        )
    from nukes_lab._games.openspiel.setup import SpielSetup

    return SpielSetup(str(game_string).strip())


class _OpenSpiel(Entry):
    def claims(self, source: object) -> bool:
        return isinstance(source, str) and source.strip().lower().startswith(_PREFIX)

    def load(self, source: Any, options: Mapping[str, Any]) -> ResolvedSetup:
        return _setup(source.strip()[len(_PREFIX) :]).with_rules(options)

    def restore(self, manifest: Mapping[str, Any]) -> ResolvedSetup:
        return _setup(manifest["setup"]["game_string"])

    def position(self, document: Mapping[str, Any], setup: ResolvedSetup | None) -> Any:
        return _setup(document.get("game_string")).position(document)

    def roster_for(self, game: Any) -> Roster:
        return game.setup.roster

    def seats_left(self, game: Any, setup: ResolvedSetup | None) -> Sequence[int]:
        return range(game.setup.seats)


ENTRY = _OpenSpiel()
