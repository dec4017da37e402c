"""Games that people have put work into, on the viewer's shelf and as plain data."""

from collections.abc import Mapping
from typing import Any

from nukes_lab._core.errors import InputError, checked_seed, one_of, whole_number
from nukes_lab._core.record import GameRecord
from nukes_lab._design.match import PEOPLE, PEOPLE_WITH_DICE, Match
from nukes_lab._widgets.hooks import hooks_of_record
from nukes_lab._widgets.shelf import Shelf
from nukes_lab._widgets.story import shelf_label


class EarlierGames(Shelf):
    def __init__(self, viewer: Any) -> None:
        super().__init__("Your earlier games", self._open, viewer._job.message)
        self._viewer = viewer
        # The records on the shelf, by their text, from which a rolled action comes back as text.
        self._records: dict[str, GameRecord] = {}

    def keep(self, match: Match, label: str = "") -> None:
        """Shelve a game if people moved in it or wrote on it. With a `label` it goes early."""
        record = match.record
        if not (match.own_steps() or any(record.names) or record.comments or record.resigned):
            return
        # A game that people clicked in may be the only record of one that was really played.
        is_minor = bool(label) or match.seat is None or (match.is_over and not match.is_shared)
        self.put(label or shelf_label(match), match.document, minor=is_minor)
        known = self._records | {match.document["record"]: record}
        texts = [entry["work"].get("record") for entry in self.saved()]
        self._records = {text: known[text] for text in known if text in texts}

    def match_from(self, document: Mapping[str, Any]) -> Match | None:
        """Read `Match.document`. That of autosaves 1 and 2 has no seed."""
        text, seat, home = document.get("record"), document.get("seat"), self._viewer._home
        if text is not None and not isinstance(text, str):
            raise InputError("The saved game is not a game record.")
        record = self._records.get(text or "")
        if record is None and text is not None:
            record = home.read(text.encode())
        hooks = home if record is None else hooks_of_record(record, home.setup)
        people = [PEOPLE, PEOPLE_WITH_DICE]
        rival = one_of("policy", document.get("rival", hooks.rival), hooks.known_rivals() + people)
        if record is None:
            return None
        return Match(
            record,
            None if seat is None else whole_number("The seat", seat, 0, hooks.seats_in(record) - 1),
            rival if rival in [*hooks.players(), *people] else hooks.rival,
            checked_seed(document.get("seed", self._viewer._seat.seed)),
        )

    def _open(self, work: Mapping[str, Any]) -> None:
        self._viewer._open(self.match_from(work))
        self._viewer._seat.await_rivals()
