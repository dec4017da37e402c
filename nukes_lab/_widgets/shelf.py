"""The way back to work that other work has taken the place of."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from nukes_lab._core.errors import InputError
from nukes_lab._widgets import parts

MOST_KEPT = 20
# Shelves go into the autosave, which is written after every stroke and must open again.
_MOST_CHARACTERS = 300_000


class _Entry(NamedTuple):
    label: str
    work: dict[str, Any]
    # When the shelf is full, these go before any other, but never the newest.
    minor: bool


class Shelf:
    """Keeps work in its saved form, newest first, and hands what is chosen to `reopen`."""

    def __init__(
        self, title: str, reopen: Callable[[dict[str, Any]], object], message: parts.Message
    ) -> None:
        self._entries: list[_Entry] = []
        self._reopen = reopen
        self.choice = parts.dropdown(title, [])
        self.button = parts.button("Go back to it", message.guard(self._go_back))
        self.widget = parts.styled(parts.row(self.choice, self.button), "nl-shelf")
        self._show([])

    def put(self, label: str, work: dict[str, Any], minor: bool = False) -> None:
        entries = [_Entry(label, work, minor), *(e for e in self._entries if e.work != work)]
        while len(entries) > MOST_KEPT or (
            entries[1:] and len(json.dumps(entries)) > _MOST_CHARACTERS
        ):
            entries.remove(next((e for e in reversed(entries[1:]) if e.minor), entries[-1]))
        self._show(entries)

    def saved(self) -> list[dict[str, Any]]:
        return [entry._asdict() for entry in self._entries]

    def restore(self, saved: Iterable[Mapping[str, Any]]) -> None:
        self._show([_Entry(str(e["label"]), dict(e["work"]), bool(e["minor"])) for e in saved])

    def _go_back(self) -> None:
        if self.choice.index is None:
            return
        entries = self._entries
        chosen = entries[self.choice.index]
        # Off the shelf first, to leave room for the work that it replaces.
        self._show([entry for entry in entries if entry is not chosen])
        try:
            self._reopen(chosen.work)
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            self._show(entries)
            cause = error if isinstance(error, InputError) else "It is damaged."
            raise InputError(f"That could not be opened. {cause}") from None

    def _show(self, entries: list[_Entry]) -> None:
        self._entries = entries
        self.choice.options = [f"{n}. {entry.label}" for n, entry in enumerate(entries, start=1)]
        self.choice.index = 0 if entries else None
        parts.reveal(self.widget, entries)
