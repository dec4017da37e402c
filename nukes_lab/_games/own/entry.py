"""Users' own games, as the shared layers find them."""

import os
from collections.abc import Mapping
from typing import Any

from nukes_lab._core.entry import Entry, resolve
from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.policy import Roster
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.setup import Setup
from nukes_lab._games.own.source import CLASS_IN_FILE, class_in, instance_of


class _Own(Entry):
    takes_any_game = runs_code = True

    def adopt(self, source: object) -> ResolvedSetup | None:
        if isinstance(source, type) and issubclass(source, Setup):
            source = instance_of(source)
        if not isinstance(source, Setup):
            return None
        from nukes_lab._games.own.setup import OwnSetup

        return OwnSetup(source)

    def claims(self, source: object) -> bool:
        return isinstance(source, str | os.PathLike) and bool(CLASS_IN_FILE.fullmatch(str(source)))

    def load(self, source: Any, options: Mapping[str, Any]) -> Setup:
        return resolve(class_in(str(source)), options or None).given

    def restore(self, manifest: Mapping[str, Any]) -> ResolvedSetup:
        from nukes_lab._games.own.stored import StoredSetup

        return StoredSetup(manifest["setup"])

    def position(self, document: Mapping[str, Any], setup: ResolvedSetup | None) -> Any:
        if setup is None:
            raise InputError(
                "This is a game of your own, whose code is not stored with it: "
                "open it with load_record(..., setup=...)."
            )
        stored = document.get("options")
        if isinstance(stored, dict) and stored != setup.to_document()["setup"]["options"]:
            setup = setup.with_rules(stored)
        return setup.start(whole_number("first", document.get("first"), 0, setup.seats - 1))

    def roster_for(self, game: Any) -> Roster:
        from nukes_lab._players.roster import GeneralRoster

        return GeneralRoster()


ENTRY = _Own()
